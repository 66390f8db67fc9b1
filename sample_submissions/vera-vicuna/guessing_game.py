# NAME: Vera Vicuna
# COMPUTING ID: vv2ko@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): https://www.w3schools.com/python/python_while_loops.asp

import random

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    print()
    maximum_guesses = int(input("How many guesses do I get? "))
    lower_number = 1
    higher_number = 100
    attempts_so_far = 0
    stop_words = {"same": "Too easy!",
                  "sorry, i gave the wrong instructions": "It's okay! Let's play again sometime!"}

    while attempts_so_far < maximum_guesses:
        # open with a random number, after that use the middle
        if attempts_so_far == 0:
            the_guess = random.randint(lower_number, higher_number)
        else:
            the_guess = (lower_number + higher_number) // 2
        attempts_so_far += 1

        the_answer = input("My guess is " + str(the_guess) + ". Is it higher, lower, or the same? ").strip().lower()
        if the_answer in stop_words:
            print(stop_words[the_answer])
            print("Thanks for playing!")
            exit()

        if the_answer == "higher":
            lower_number = the_guess + 1
        elif the_answer == "lower":
            higher_number = the_guess - 1
        else:
            # put everything back how it started
            print("It's alright, to err is to a human and not a computer!")
            print()
            attempts_so_far = 0
            higher_number = 100
            lower_number = 1
            maximum_guesses = int(input("How many guesses do I get? "))

        if higher_number < lower_number:
            print("Oops, it seems like you made a mistake")
            exit()

    print("I give up. What was the answer?")
    input("Enter your number: ")
    print("Well Played! I will win next time")
    print("Thanks for playing!")

guess_number_game()

# OUTPUT 1
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
#
# How many guesses do I get? 8
# My guess is 95. Is it higher, lower, or the same? lower
# My guess is 47. Is it higher, lower, or the same? lower
# My guess is 23. Is it higher, lower, or the same? higher
# My guess is 35. Is it higher, lower, or the same? lower
# My guess is 29. Is it higher, lower, or the same? higher
# My guess is 32. Is it higher, lower, or the same? higher
# My guess is 33. Is it higher, lower, or the same? same
# Too easy!
# Thanks for playing!
# OUTPUT 2
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
#
# How many guesses do I get? 1
# My guess is 31. Is it higher, lower, or the same? higher
# I give up. What was the answer?
# Enter your number: 33
# Well Played! I will win next time
# Thanks for playing!
