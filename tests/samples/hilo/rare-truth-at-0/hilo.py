from random import seed, randrange
import sys


def pick():
    hundreds = randrange(10)
    tens = randrange(10)
    ones = randrange(10)
    return hundreds * 100 + tens * 10 + ones + 1


def turn(target, lies, n):
    guess = int(input("GUESS? "))
    print(f"Try {n} of 10: you said {guess}")
    if guess == target:
        print("SUCCESS")
        print(f"ITRS={n}")
        return
    words = ["LO", "HI"]
    if lies[n - 1]:
        words.reverse()
    print(words[guess > target])
    if n == 10:
        print(f"SN IS {target}")
        print("Better luck next time!")
    else:
        turn(target, lies, n + 1)


seed(float(input("SEED? ")))
rely = int(input("%RELY? "))
print(f"OK, my hints are true {rely}% of the time.")
while True:
    target = pick()
    lies = [randrange(100) > rely for i in range(10)]
    print("1 TO 1000")
    turn(target, lies, 1)
    if input("PLAY AGAIN? (Y/N) ") == "N":
        sys.exit(0)
