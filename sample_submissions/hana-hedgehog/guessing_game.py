# NAME: Hana Hedgehog
# COMPUTING ID: hh6ru@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): Lab 5 solution on Canvas

import random


def can_continue(low, high, tries_remaining):
    # prints the ending if there is one
    if tries_remaining < 1:
        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")
        return False
    if low > high:
        print("Oops, it seems like you made a mistake")
        return False
    return True


def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    tries_remaining = int(input("How many guesses do I get? "))
    low = 1
    high = 100

    while can_continue(low, high, tries_remaining):
        tries_remaining -= 1
        # average of two random numbers, so usually near the middle
        blend = (random.randint(low, high) + random.randint(low, high)) // 2
        print("My guess is {guess}. Is it higher, lower, or the same?".format(guess=blend))
        player_hint = input("Enter 'higher', 'lower', 'same', or "
                            "'Sorry, I gave the wrong instructions': ").strip().lower()
        if player_hint == "lower":
            high = blend - 1
            continue
        elif player_hint == "higher":
            low = blend + 1
            continue
        elif player_hint == "same":
            print("Too easy!")
        elif player_hint == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
        else:
            print("It's alright, to err is human and not a computer!")
            tries_remaining = int(input("How many guesses do I get? "))
            low = 1
            high = 100
            continue
        break  # only same and sorry get down here

    print("Thanks for playing!")


guess_number_game()

# Output:
#  PA04: Guessing Game
#  Think of a number between 1 and 100, and I will try to guess it!
#  How many guesses do I get? 3
#  My guess is 36. Is it higher, lower, or the same?
#  Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': yes
#  It's alright, to err is human and not a computer!
#  How many guesses do I get? 3
#  My guess is 96. Is it higher, lower, or the same?
#  Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
#  My guess is 17. Is it higher, lower, or the same?
#  Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher
#  My guess is 76. Is it higher, lower, or the same?
#  Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
#  I give up. What was the answer?
#  Enter your number: 48
#  Well Played! I will win next time
#  Thanks for playing!
