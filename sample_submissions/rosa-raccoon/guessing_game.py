# NAME: Rosa Raccoon
# COMPUTING ID: rr3dh@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): None besides class notes

import random


def make_guess(limits):
    # pick a number, ask about it, and send back both
    number = random.randint(limits["min"], limits["max"])
    print(f"My guess is {number}. Is it higher, lower, or the same?")
    return number, input("Answer: ").strip().lower()


def run():
    limits = {"min": 1, "max": 101}
    total = int(input("How many guesses do I get? "))
    attempts = 0

    while attempts < total and limits["min"] <= limits["max"]:
        number, answer = make_guess(limits)
        attempts += 1
        if answer == "same":
            print("Too easy!")
            return
        elif answer == "higher":
            limits["min"] = number + 1
        elif answer == "lower":
            limits["max"] = number - 1
        elif answer == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
            return
        else:
            print("It's alright, to err is to a human and not a computer!")
            return run()  # go again from the question

    # two ways to fall out of the loop
    if attempts < total:
        print("Oops, it seems like you made a mistake")
    else:
        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")


def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    run()
    print("Thanks for playing!")


if __name__ == "__main__":
    guess_number_game()

# TEST: secret number 20
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 3
# My guess is 80. Is it higher, lower, or the same?
# Answer: lower
# My guess is 48. Is it higher, lower, or the same?
# Answer: lower
# My guess is 46. Is it higher, lower, or the same?
# Answer: lower
# I give up. What was the answer?
# Enter your number: 20
# Well Played! I will win next time
# Thanks for playing!
# TEST: changed my mind
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 3
# My guess is 92. Is it higher, lower, or the same?
# Answer: Sorry, I gave the wrong instructions
# It's okay! Let's play again sometime!
# Thanks for playing!
