# NAME: Greta Gazelle
# COMPUTING ID: gg3xb@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): https://en.wikipedia.org/wiki/Finite-state_machine

import random


def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")

    # The game moves from stage to stage until it gets to "done"
    stage = "setup"
    while stage != "done":
        if stage == "setup":
            lower_bound, upper_bound, attempts = 1, 100, 0
            max_attempts = int(input("How many guesses do I get? "))
            stage = "check"

        elif stage == "check":
            if lower_bound > upper_bound:
                print("Oops, it seems like you made a mistake")
                stage = "done"
            else:
                stage = "guess" if attempts < max_attempts else "lose"

        elif stage == "guess":
            value = random.randint(lower_bound, upper_bound)
            attempts += 1
            heard = input(f"My guess is {value}. Is it higher, lower, or the same? ").strip().lower()
            stage = "check"  # the usual next stage
            if heard == "higher":
                lower_bound = value + 1
            elif heard == "lower":
                upper_bound = value - 1
            elif heard == "same":
                stage = "win"
            elif heard == "sorry, i gave the wrong instructions":
                stage = "sorry"
            else:
                print("It's alright, to err is to a human and not a computer!")
                stage = "setup"

        elif stage == "win":
            print("Too easy!")
            stage = "done"

        elif stage == "apology":
            print("It's okay! Let's play again sometime!")
            stage = "done"

        elif stage == "lose":
            print("I give up. What was the answer?")
            input("Enter your number: ")
            print("Well Played! I will win next time")
            stage = "done"

    print("Thanks for playing!")


guess_number_game()

# ~~~ sample output ~~~
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 3
# My guess is 73. Is it higher, lower, or the same? higher
# My guess is 79. Is it higher, lower, or the same? higher
# My guess is 93. Is it higher, lower, or the same? lower
# I give up. What was the answer?
# Enter your number: 85
# Well Played! I will win next time
# Thanks for playing!
