# NAME: Wes Wombat
# COMPUTING ID: ww3gi@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): No resources used

import random as rand

def read_count():
    # keep asking until it's really a number
    text = input("How many guesses do I get? ").strip()
    while not text.isdigit():
        text = input("Digits only please: ").strip()
    return int(text)

def surrender():
    print("I give up. What was the answer?")
    input("Enter your number: ")
    print("Well Played! I will win next time")

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    lo = 1; hi = 100; attempts = 0
    allowed = read_count()

    while lo <= hi:
        if attempts >= allowed:
            surrender()
            break
        guess = rand.randint(lo, hi)
        attempts += 1
        print("My guess is " + str(guess) + ". Is it higher, lower, or the same?")
        word = input("--> ").strip().upper()   # compare in caps
        if word == "SAME":
            print("Too easy!")
            break
        if word == "SORRY, I GAVE THE WRONG INSTRUCTIONS":
            print("It's okay! Let's play again sometime!")
            break
        if word == "HIGHER":
            lo = guess + 1
            continue
        if word == "LOWER":
            hi = guess - 1
            continue
        # none of the four
        print("It's alright, to err is to a human and not a computer!")
        lo = 1; hi = 100; attempts = 0
        allowed = read_count()

    if lo > hi:
        print("Oops, it seems like you made a mistake")
    print("Thanks for playing!")

guess_number_game()
input("Press Enter to exit.")  # or the window closes right away on my laptop

## RESULTS ##
## PA04: Guessing Game
## Think of a number between 1 and 100, and I will try to guess it!
## How many guesses do I get? 3
## My guess is 35. Is it higher, lower, or the same?
## --> higher
## My guess is 86. Is it higher, lower, or the same?
## --> lower
## My guess is 70. Is it higher, lower, or the same?
## --> lower
## I give up. What was the answer?
## Enter your number: 64
## Well Played! I will win next time
## Thanks for playing!
## Press Enter to exit.
