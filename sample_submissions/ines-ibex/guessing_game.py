# NAME: Ines Ibex
# COMPUTING ID: ii7wd@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): Khan Academy article on binary search

def begin():
    # a game always opens on the full interval with zero attempts
    take_turn(1, 100, 0, int(input("How many guesses do I get? ")))


def take_turn(left, right, attempts, maximum):
    # [left, right] is the interval that still contains the number
    if left > right:
        print("Oops, it seems like you made a mistake")
    elif attempts == maximum:
        input("I give up. What was the answer?\nEnter your number: ")
        print("Well Played! I will win next time")
    else:
        center = (left + right + 1) // 2
        print(f"My guess is {center}. Is it higher, lower, or the same?", end=" ")
        direction = input().strip().lower()
        if direction == "higher":
            take_turn(center + 1, right, attempts + 1, maximum)
        elif direction == "lower":
            take_turn(left, center - 1, attempts + 1, maximum)
        elif direction == "same":
            print("Too easy!")
        elif direction == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
        else:
            print("It's alright, to err is to a human and not a computer!")
            begin()


def guess_number_game():
    for line in ("PA04: Guessing Game",
                 "Think of a number between 1 and 100, and I will try to guess it!"):
        print(line)
    begin()
    print("Thanks for playing!")  # out here so it is said once


guess_number_game()

# Output, secret = 13
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 7
# My guess is 51. Is it higher, lower, or the same? lower
# My guess is 26. Is it higher, lower, or the same? lower
# My guess is 13. Is it higher, lower, or the same? same
# Too easy!
# Thanks for playing!
# Output, with a typo
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 2
# My guess is 51. Is it higher, lower, or the same? hihger
# It's alright, to err is to a human and not a computer!
# How many guesses do I get? 2
# My guess is 51. Is it higher, lower, or the same? higher
# My guess is 76. Is it higher, lower, or the same? same
# Too easy!
# Thanks for playing!
