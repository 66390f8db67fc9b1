# NAME: Bea Bison
# COMPUTING ID: bb3ne@example.edu
# PA NUMBER and NAME: PA 04 - Guessing Game
# Resources used (if applicable): https://docs.python.org/3/library/time.html#time.sleep

import random
import time


# every ending goes through here
def wrap_up(last_words):
    print(last_words)
    time.sleep(0.3)
    print("Thanks for playing!")
    quit()


def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    time.sleep(1)  # give them a second to think

    while True:
        chances = int(input("How many guesses do I get? "))
        bottom = 1
        top = 100
        attempts = 0
        understood = True

        while understood:
            how_many = top - bottom + 1  # numbers still possible
            if how_many < 1:
                wrap_up("Oops, it seems like you made a mistake")
            if attempts == chances:
                print("I give up. What was the answer?")
                input("Enter your number: ")
                wrap_up("Well Played! I will win next time")

            print("Hmm...")
            time.sleep(0.4)
            shot = bottom + int(random.random() * how_many)
            attempts += 1
            print("My guess is {}. Is it higher, lower, or the same?".format(shot))
            said = input("Your answer: ").strip().lower()

            if said == "higher":
                bottom = shot + 1
            elif said == "lower":
                top = shot - 1
            elif said == "same":
                wrap_up("Too easy!")
            elif said == "sorry, i gave the wrong instructions":
                wrap_up("It’s okay! Let’s play again sometime!")
            else:
                understood = False

        # only reached after an answer that made no sense
        print("It’s alright, to err is to a human and not a computer!")


guess_number_game()

""" Test with 81 in mind
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 4
Hmm...
My guess is 21. Is it higher, lower, or the same?
Your answer: higher
Hmm...
My guess is 85. Is it higher, lower, or the same?
Your answer: lower
Hmm...
My guess is 74. Is it higher, lower, or the same?
Your answer: higher
Hmm...
My guess is 84. Is it higher, lower, or the same?
Your answer: lower
I give up. What was the answer?
Enter your number: 81
Well Played! I will win next time
Thanks for playing!
"""
