# NAME: Kai Koala
# COMPUTING ID: kk9va@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): w3schools page about global variables

import random

# shared by all the functions
lower_bound = 1
upper_bound = 100
attempts = 0
max_attempts = 0

def reset():
    global lower_bound, upper_bound, attempts, max_attempts
    lower_bound = 1
    upper_bound = 100
    attempts = 0
    max_attempts = int(input("How many guesses do I get? "))

# does one guess, True means the game goes on
def turn():
    global lower_bound, upper_bound, attempts
    attempts += 1
    pick = random.randint(lower_bound, upper_bound)
    call = input(f"My guess is {pick}. Is it higher, lower, or the same? ").strip().lower()
    if call == "same":
        print("too easy!")
        return False
    elif call == "sorry, i gave the wrong instructions":
        print("It's okay! Let's play again sometime!")
        return False
    elif call == "higher":
        lower_bound = pick + 1
    elif call == "lower":
        upper_bound = pick - 1
    else:
        print("It's alright, to err is to a human and not a computer!")
        reset()
    return True

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    reset()
    while turn():
        if lower_bound > upper_bound:
            print("Oops, it seems like you made a mistake")
            break
        if attempts == max_attempts:
            print("I give up. What was the answer?")
            input("Enter your number: ")
            print("Well played! I will win next time")
            break
    print("Thanks For Playing!")

guess_number_game()

"""
output from my terminal
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 3
My guess is 14. Is it higher, lower, or the same? higher
My guess is 41. Is it higher, lower, or the same? lower
My guess is 26. Is it higher, lower, or the same? higher
I give up. What was the answer?
Enter your number: 29
Well played! I will win next time
Thanks For Playing!
"""
