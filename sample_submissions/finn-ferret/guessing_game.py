# NAME: Finn Ferret
# COMPUTING ID: ff7cl@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): none

import random

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    num_tries = int(input("How many guesses do I get? "))
    try_number = 1
    bottom_num = 1
    top_num = 100
    lost = True
    # go until the tries run out
    while try_number <= num_tries:
        if bottom_num > top_num:
            lost = False
            print("Oops, it seems like you made a mistake")
            break
        else:
            pc_guess = random.randint(bottom_num, top_num)
        print(f"My guess is {pc_guess}. Is it higher, lower, or the same?")
        my_answer = input("higher, lower, same? ").strip().lower()
        try_number += 1
        # figure out what to do with the answer
        if my_answer == "lower":
            top_num = pc_guess - 1
        elif my_answer == "higher"
            bottom_num = pc_guess + 1
        elif my_answer == "same":
            lost = False
            print("Too easy!")
            break
        elif my_answer == "sorry, i gave the wrong instructions":
            lost = False
            print("It's okay! Let's play again sometime!")
            break
        else:
            print("It's alright, to err is to a human and not a computer!")
            num_tries = int(input("How many guesses do I get? "))
            try_number = 1
            bottom_num = 1
            top_num = 100
    if lost:
        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")
    print("Thanks for playing!")

guess_number_game()

# Test run
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 2
# My guess is 28. Is it higher, lower, or the same?
# higher, lower, same? higher
# My guess is 79. Is it higher, lower, or the same?
# higher, lower, same? higher
# I give up. What was the answer?
# Enter your number: 91
# Well Played! I will win next time
# Thanks for playing!
