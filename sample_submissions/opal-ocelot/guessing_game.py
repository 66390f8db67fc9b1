# NAME: Opal Ocelot
# COMPUTING ID: oo6bj@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): course slides only

import random

def welcome():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")

def computer_wins():
    print("Too easy!")

def computer_loses():
    print("I give up. What was the answer?")
    print("Enter your number: ")
    print("Well Played! I will win next time")

def player_quits():
    print("It’s okay! Let’s play again sometime!")

def player_slipped():
    print("Oops, it seems like you made a mistake")

def ask_for_tries():
    print("How many guesses do I get?")
    return int(input())

# the main function just decides which of the small ones to call
def guess_number_game():
    welcome()
    tries_allowed = ask_for_tries()
    tries_used = 0
    at_least = 1
    at_most = 100
    playing = True
    while playing:
        playing = False  # stays off unless a branch turns it on again
        if at_least > at_most:
            player_slipped()
        elif tries_used == tries_allowed:
            computer_loses()
        else:
            idea = random.randint(at_least, at_most)
            tries_used += 1
            print(f"My guess is {idea}. Is it higher, lower, or the same?")
            note = input().strip().lower()
            if note == "same":
                computer_wins()
            elif note == "sorry, i gave the wrong instructions":
                player_quits()
            else:
                playing = True
                if note == "lower":
                    at_most = idea - 1
                elif note == "higher":
                    at_least = idea + 1
                else:
                    print("It’s alright, to err is to a human and not a computer!")
                    tries_allowed = ask_for_tries()
                    tries_used = 0
                    at_least = 1
                    at_most = 100
    print("Thanks for playing!")

guess_number_game()

'''
Example where the computer wins:
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get?
15
My guess is 57. Is it higher, lower, or the same?
lower
My guess is 27. Is it higher, lower, or the same?
lower
My guess is 10. Is it higher, lower, or the same?
lower
My guess is 5. Is it higher, lower, or the same?
higher
My guess is 8. Is it higher, lower, or the same?
same
Too easy!
Thanks for playing!
'''
