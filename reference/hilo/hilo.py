"""Hi-Low, with hints that may lie."""

import random

# The handout allows this either way.
HINT_AFTER_LAST_GUESS = True

GUESSES = 10


def play(reliability):
    secret = random.randint(1, 1000)
    print("1 TO 1000")
    for count in range(1, GUESSES + 1):
        guess = int(input("GUESS? "))
        if guess == secret:
            print("SUCCESS")
            print(f"ITRS={count}")
            return
        if count < GUESSES or HINT_AFTER_LAST_GUESS:
            is_true = random.random() < reliability / 100
            print("HI" if (guess > secret) == is_true else "LO")
    print(f"SN IS {secret}")


random.seed(float(input("SEED? ")))
percent = int(input("%RELY? "))
play(percent)
while input("PLAY AGAIN? (Y/N) ").strip().upper() == "Y":
    play(percent)
