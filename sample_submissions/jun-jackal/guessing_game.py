# NAME: Jun Jackal
# COMPUTING ID: jj8lq@example.edu
# PA NUMBER and NAME: PA04 Guessing Game
# Resources used (if applicable): https://www.w3schools.com/python/ref_random_randrange.asp
import random

def is_valid(text):
    # True for the four answers the game knows
    return text == "higher" or text == "lower" or text == "same" or text == "sorry, i gave the wrong instructions"

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    lower_limit = 1
    upper_limit = 100
    count = 0
    count_max = int(input("How many guesses do I get? "))
    while True:
        # Step 1: is the game already over?
        if count >= count_max:
            print("I give up. What was the answer?")
            real_number = input("Enter your number: ")
            print("Well Played! I will win next time")
            break
        elif lower_limit > upper_limit:
            print("Oops, it seems like you made a mistake")
            break
        # Step 2: guess
        cpu_number = random.randrange(lower_limit, upper_limit)
        count += 1
        text = input("My guess is " + str(cpu_number) + ". Is it higher, lower, or the same? ")
        text = text.lower().strip()
        # Step 3: react
        if is_valid(text) == False:
            print("It's alright, to err is to a human and not a computer!")
            count_max = int(input("How many guesses do I get? "))
            count = 0
            lower_limit = 1
            upper_limit = 100
        if text == "higher":
            lower_limit = cpu_number + 1
        if text == "lower":
            upper_limit = cpu_number - 1
        if text == "same":
            print("Too easy!")
            break
        if text == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
            break
    print("Thanks for playing!")

guess_number_game()

"""
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 3
My guess is 82. Is it higher, lower, or the same? lower
My guess is 15. Is it higher, lower, or the same? higher
My guess is 19. Is it higher, lower, or the same? higher
I give up. What was the answer?
Enter your number: 71
Well Played! I will win next time
Thanks for playing!
"""
