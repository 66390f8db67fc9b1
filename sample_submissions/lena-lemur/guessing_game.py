# NAME: Lena Lemur
# COMPUTING ID: ll8pw@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game: Loops and Conditionals in Python
# Resources used (if applicable): https://docs.python.org/3/library/random.html

import random


def play_rounds():
    """Runs the questions and hands back the line the computer ends on."""
    low, high, used = 1, 100, 0
    allowed = int(input("How many guesses do I get? "))
    while True:
        if low > high:
            return "Oops, it seems like you made a mistake"
        if used >= allowed:  # nothing left to try
            print("I give up. What was the answer?")
            input("Enter your number: ")
            return "Well Played! I will win next time"

        pick = random.randint(low, high)  # both ends included
        used += 1
        reply = input(f"My guess is {pick}. Is it higher, lower, or the same? ").strip().lower()

        if reply == "same":
            return "Too easy!"
        if reply == "Sorry, I gave the wrong instructions".lower():
            return "It’s okay! Let’s play again sometime!"

        if reply == "higher":
            low = pick + 1
        elif reply == "lower":
            high = pick - 1
        else:  # didn't understand, so wipe everything
            print("It’s alright, to err is to a human and not a computer!")
            low, high, used = 1, 100, 0
            allowed = int(input("How many guesses do I get? "))


def guess_number_game():
    """Greets the player, plays, and says goodbye."""
    print("PA04: Guessing Game\nThink of a number between 1 and 100, and I will try to guess it!")
    print(play_rounds())
    print("Thanks for playing!")


if __name__ == "__main__":
    guess_number_game()

# ---- Output ----
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 3
# My guess is 83. Is it higher, lower, or the same? lower
# My guess is 65. Is it higher, lower, or the same? lower
# My guess is 42. Is it higher, lower, or the same? lower
# I give up. What was the answer?
# Enter your number: 40
# Well Played! I will win next time
# Thanks for playing!
#
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 5
# My guess is 60. Is it higher, lower, or the same? higher
# My guess is 97. Is it higher, lower, or the same? Sorry, I gave the wrong instructions
# It’s okay! Let’s play again sometime!
# Thanks for playing!
