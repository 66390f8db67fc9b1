# NAME: Sami Stoat
# COMPUTING ID: ss4jd@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): Python documentation (random module)

import random

def concede():
    # the computer is out of guesses
    print("I give up. What was the answer?")
    secret = int(input("Enter your number: "))
    print("Ah, so it was " + secret)
    print("Well Played! I will win next time")

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    above = [1]     # lower bounds I have learned
    below = [100]   # upper bounds I have learned
    cap = int(input("How many guesses do I get? "))

    while True:
        attempts = len(above) + len(below) - 2   # one entry per hint
        if max(above) > min(below):
            print("Oops, it seems like you made a mistake")
            break
        elif attempts >= cap:
            concede()
            break

        try_number = random.randint(max(above), min(below))
        print("My guess is " + str(try_number) + ". Is it higher, lower, or the same?")
        info = input("Tell me: ").strip().lower()

        if info == "higher":
            above.append(try_number + 1)
        elif info == "lower":
            below.append(try_number - 1)
        elif info == "same":
            print("Too easy!")
            break
        elif info == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
            break
        else:
            print("It's alright, to err is to a human and not a computer!")
            above, below = [1], [100]   # forget it all
            cap = int(input("How many guesses do I get? "))

    print("Thanks for playing!")

guess_number_game()

# Output when my number was 42:
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 10
# My guess is 12. Is it higher, lower, or the same?
# Tell me: higher
# My guess is 77. Is it higher, lower, or the same?
# Tell me: lower
# My guess is 64. Is it higher, lower, or the same?
# Tell me: lower
# My guess is 50. Is it higher, lower, or the same?
# Tell me: lower
# My guess is 44. Is it higher, lower, or the same?
# Tell me: lower
# My guess is 40. Is it higher, lower, or the same?
# Tell me: higher
# My guess is 43. Is it higher, lower, or the same?
# Tell me: lower
# My guess is 42. Is it higher, lower, or the same?
# Tell me: same
# Too easy!
# Thanks for playing!
