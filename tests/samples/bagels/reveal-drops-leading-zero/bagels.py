import secrets
import sys


def make_secret():
    pool = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
    picked = []
    for _ in range(3):
        d = secrets.choice(pool)
        pool.remove(d)
        picked.append(d)
    return picked


def get_guess():
    line = input("Enter your guess: ")
    try:
        digits = [int(ch) for ch in line]
    except ValueError:
        digits = []
    if len(digits) == 3 and len(set(digits)) == 3:
        return digits
    print("That is not three different digits.")
    print("Try something like 123.")
    return get_guess()


def finish():
    answer = input("Play again? (yes/no) ")
    if answer == "no":
        print("Thanks for playing!")
        sys.exit()
    game()


def game():
    secret = make_secret()
    print("I am thinking of a number with three different digits.")
    print("(Fermi = right place, Pico = wrong place, Bagels = nothing)")
    for turn in range(20):
        guess = get_guess()
        print("You guessed %d%d%d" % tuple(guess))
        if guess == secret:
            print("You got it! Turns used: %d" % (turn + 1))
            finish()
        found = False
        for i in range(3):
            if guess[i] == secret[i]:
                print("Fermi", end=" ")
                found = True
            elif guess[i] in secret:
                print("Pico", end=" ")
                found = True
        if not found:
            print("Bagels", end="")
        print()
    number = secret[0] * 100 + secret[1] * 10 + secret[2]
    print("Out of turns. The number was %d." % number)
    finish()


game()
