# NAME: Eli Elk
# COMPUTING ID: ee7ks@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): https://realpython.com/python-random/

from random import randint

SMALLEST = 1
LARGEST = 99

def guess_number_game():
    print("""PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!""")

    status = "restart"
    # outer loop: one pass per game
    while status == "restart":
        range_low = SMALLEST
        range_high = LARGEST
        turns = int(input("How many guesses do I get? "))
        status = "out of turns"

        # inner loop: one pass per guess
        for turn in range(1, turns + 1):
            roll = randint(range_low, range_high)
            print(f"[{turn}/{turns}] My guess is {roll}. Is it higher, lower, or the same?")
            reaction = input().strip().lower()
            if reaction == "higher":
                range_low = roll + 1
            elif reaction == "lower":
                range_high = roll - 1
            elif reaction == "same":
                status = "Too easy!"
            elif reaction == "sorry, i gave the wrong instructions":
                status = "It's okay! Let's play again sometime!"
            else:
                print("It's alright, to err is to a human and not a computer!")
                status = "restart"
            if range_low > range_high:
                status = "Oops, it seems like you made a mistake"
            if status != "out of turns":
                break

    if status == "out of turns":
        print("I give up. What was the answer?")
        input("Enter your number: ")
        status = "Well Played! I will win next time"
    print(status)
    print("Thanks for playing!")

guess_number_game()

# Program output below
#
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 4
# [1/4] My guess is 90. Is it higher, lower, or the same?
# lower
# [2/4] My guess is 84. Is it higher, lower, or the same?
# lower
# [3/4] My guess is 7. Is it higher, lower, or the same?
# higher
# [4/4] My guess is 66. Is it higher, lower, or the same?
# lower
# I give up. What was the answer?
# Enter your number: 58
# Well Played! I will win next time
# Thanks for playing!
