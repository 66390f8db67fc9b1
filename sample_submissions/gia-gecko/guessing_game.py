# NAME: Gia Gecko
# COMPUTING ID: gg7mz@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable):
#   https://en.wikipedia.org/wiki/ANSI_escape_code (for the colors)

import math

CYAN = "\033[96m"
GREEN = "\033[92m"
RED = "\033[91m"
BOLD = "\033[1m"
PLAIN = "\033[0m"


def show(color, text):
    # colored line with a gap under it
    print(color + text + PLAIN)
    print()


def guess_number_game():
    show(BOLD, "PA04: Guessing Game")
    show(CYAN, "Think of a number between 1 and 100, and I will try to guess it!")

    need_setup = True
    while True:
        # happens at the start and again after a bad answer
        if need_setup:
            floor_value = 1
            ceiling_value = 100
            turn = 0
            turn_limit = int(input(CYAN + "How many guesses do I get? " + PLAIN))
            need_setup = False

        if turn == turn_limit:
            show(RED, "I give up. What was the answer?")
            input("Enter your number: ")
            show(GREEN, "Well Played! I will win next time")
            break
        if floor_value > ceiling_value:
            show(RED, "Oops, it seems like you made a mistake")
            break

        turn += 1
        middle = math.ceil((floor_value + ceiling_value) / 2)  # round up
        print(f"--- Round {turn} of {turn_limit} ---")
        print(f"My guess is {BOLD}{middle}{PLAIN}. Is it higher, lower, or the same?")
        clue = input("> ").strip().lower()
        print()

        if clue == "lower":
            ceiling_value = middle - 1
            print("Noted, going down.")
        elif clue == "higher":
            floor_value = middle + 1
            print("Noted, going up.")
        elif clue == "same":
            show(GREEN, "Too easy!")
            break
        elif clue == "sorry, i gave the wrong instructions":
            show(GREEN, "It's okay! Let's play again sometime!")
            break
        else:
            show(RED, "It's alright, to err is to a human and not a computer!")
            need_setup = True

    show(BOLD, "Thanks for playing!")


guess_number_game()

# SAMPLE RUN (the colors don't paste)
# PA04: Guessing Game
#
# Think of a number between 1 and 100, and I will try to guess it!
#
# How many guesses do I get? 5
# --- Round 1 of 5 ---
# My guess is 51. Is it higher, lower, or the same?
# > lower
#
# Noted, going down.
# --- Round 2 of 5 ---
# My guess is 26. Is it higher, lower, or the same?
# > higher
#
# Noted, going up.
# --- Round 3 of 5 ---
# My guess is 39. Is it higher, lower, or the same?
# > same
#
# Too easy!
#
# Thanks for playing!
