# NAME: Tess Tapir
# COMPUTING ID: tt7nc@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): https://docs.python.org/3/tutorial/controlflow.html

import random

COUNT_QUESTION = "How many guesses do I get? "


def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!\n")

    num_guesses = int(input(COUNT_QUESTION))
    window = (1, 100)  # the secret is somewhere in here
    wrong_guesses = 0
    farewell = ""

    while farewell == "":
        first, last = window
        if first > last:
            farewell = "Oops, it seems like you made a mistake"
            break
        if wrong_guesses == num_guesses:
            print("\nI give up. What was the answer?")
            input("Enter your number: ")
            farewell = "Well Played! I will win next time"
            break

        stab = first + random.randrange(last - first + 1)
        print(f"\nMy guess is {stab}. Is it higher, lower, or the same?")
        response = input("You: ").strip().lower()

        # slide one side of the window past the guess
        if response == "higher" or response == "lower":
            window = (stab + 1, last) if response == "higher" else (first, stab - 1)
            wrong_guesses += 1
        elif response == "same":
            farewell = "Too easy!"
        elif response == "sorry, i gave the wrong instructions":
            farewell = "It's okay! Let's play again sometime!"
        else:
            print("It's alright, to err is to a human and not a computer!")
            new_guesses = int(input(COUNT_QUESTION))
            window = (1, 100)
            wrong_guesses = 0

    print(farewell + "\nThanks for playing!")


guess_number_game()

"""OUTPUT:

PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!

How many guesses do I get? 3

My guess is 96. Is it higher, lower, or the same?
You: lower

My guess is 20. Is it higher, lower, or the same?
You: idk
It's alright, to err is to a human and not a computer!
How many guesses do I get? 3

My guess is 2. Is it higher, lower, or the same?
You: higher

My guess is 98. Is it higher, lower, or the same?
You: lower

My guess is 27. Is it higher, lower, or the same?
You: higher

I give up. What was the answer?
Enter your number: 52
Well Played! I will win next time
Thanks for playing!
"""
