# NAME: Pia Puffin
# COMPUTING ID: pp9tk@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): TA help on Piazza about importing random

import random

def pick_number():
    # the computer's guess
    return random.randint(1, 100)

def get_reply(number):
    # tell the user the guess and clean up what they type
    print("My guess is " + str(number) + ". Is it higher, lower, or the same?")
    reply = input("Please type your reply: ")
    reply = reply.strip()
    return reply.lower()

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    guess_total = int(input("How many guesses do I get? "))
    guess_counter = 0
    low_bound = 1
    high_bound = 100
    keep_going = "yes"

    while keep_going == "yes":
        number = pick_number()
        reply = get_reply(number)
        guess_counter = guess_counter + 1

        if reply == "higher":
            low_bound = max(low_bound, number + 1)
        elif reply == "lower":
            high_bound = min(high_bound, number - 1)
        elif reply == "same":
            print("Too easy!")
            break
        elif reply == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
            break
        else:
            print("It's alright, to err is to a human and not a computer!")
            guess_total = int(input("How many guesses do I get? "))
            guess_counter = 0
            low_bound = 1
            high_bound = 100

        # reasons to stop
        if guess_counter == guess_total:
            print("I give up. What was the answer?")
            input("Enter your number: ")
            print("Well Played! I will win next time")
            keep_going = "no"
        elif low_bound > high_bound:
            print("Oops, it seems like you made a mistake")
            keep_going = "no"

    print("Thanks for playing!")

guess_number_game()

# This is my output:
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 2
# My guess is 98. Is it higher, lower, or the same?
# Please type your reply: lower
# My guess is 59. Is it higher, lower, or the same?
# Please type your reply: lower
# I give up. What was the answer?
# Enter your number: 17
# Well Played! I will win next time
# Thanks for playing!
