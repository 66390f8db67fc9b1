# NAME: Dina Dormouse
# COMPUTING ID: dd2wt@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): programiz.com/python-programming/break-continue

import random # for picking guesses

def guess_number_game(): # no parameters
    print("PA04: Guessing Game") # title
    print("Think of a number between 1 and 100, and I will try to guess it!") # directions
    lower_bound = 1 # smallest choice
    upper_bound = 100 # biggest choice
    attempts = 0 # nothing guessed yet
    max_attempts = int(input("How many guesses do I get? ")) # cast to int
    needs_to_give_up = False

    while True: # loop until a break
        if lower_bound < upper_bound: # bounds check
            choices = list(range(lower_bound, upper_bound + 1)) # what is left
            random_guess = random.choice(choices) # take one
        else:
            print("Oops, it seems like you made a mistake")
            break # leave the loop
        print("My guess is", f"{random_guess}.", "Is it higher, lower, or the same?")
        user_answer = input("Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': ").strip().lower()
        attempts += 1 # count it
        if user_answer == "same": # computer is right
            print("Too easy!")
            break
        elif user_answer == "higher": # raise the bottom
            lower_bound = random_guess + 1
        elif user_answer == "lower": # drop the top
            upper_bound = random_guess - 1
        elif user_answer == "sorry, i gave the wrong instructions": # user stops
            print("It's okay! Let's play again sometime!")
            break
        else: # invalid
            print("It's alright, to err is to a human and not a computer!")
            max_attempts = int(input("How many guesses do I get? ")) # ask again
            attempts = 0
            lower_bound = 1
            upper_bound = 100
        if attempts == max_attempts: # all used up
            needs_to_give_up = True
            break

    if needs_to_give_up == True:
        print("I give up. What was the answer?")
        input("Enter your number: ") # not saved
        print("Well Played! I will win next time")
    print("Thanks for playing!") # always last

guess_number_game() # run it

# OUTPUT ----------------------------------
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 2
# My guess is 16. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
# My guess is 14. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': same
# Too easy!
# Thanks for playing!
