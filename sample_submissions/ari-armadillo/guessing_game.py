# NAME: Ari Armadillo
# COMPUTING ID: aa1sx@example.edu
# PA NUMBER and NAME: PA04: Guessing Game
# Resources used (if applicable): docs.python.org/3/library/itertools.html

from itertools import count

def game():
    # True = finished, False = needs a do-over
    ration = int(input("How many guesses do I have? "))
    span = [1, 100]
    for attempts in count():
        if span[1] < span[0]:
            print("Oops, it seems like you made a mistake")
            break
        if attempts == ration:
            print("I give up. What was the answer?")
            input("Enter your number: ")
            print("Well Played! I will win next time")
            break
        target = span[1] - (span[1] - span[0]) // 2
        outcome = input("My guess is " + repr(target) + ". Is it higher, lower, or the same?\n> ").strip().lower()
        # what the span turns into for each hint
        halves = {"higher": [target + 1, span[1]], "lower": [span[0], target - 1]}
        if outcome in halves:
            span = halves[outcome]
        elif outcome == "same":
            print("Too easy!")
            break
        elif outcome == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
            break
        else:
            return False
    return True

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    while not game():
        print("It's alright, to err is to a human and not a computer!")
    print("Thank you for playing!")

guess_number_game()

''' sample output
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I have? 5
My guess is 51. Is it higher, lower, or the same?
> lower
My guess is 26. Is it higher, lower, or the same?
> same
Too easy!
Thank you for playing!
'''
