# NAME: Dara Dolphin
# COMPUTING ID: dd9ub@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): None

from random import randrange


def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    response = play(int(input("How many guesses do I get? ")))
    while response is None:
        print("It's alright, to err is to a human and not a computer!")
        response = play(int(input("How many guesses do I get? ")))
    print(f"{response}\nThanks for playing!")


def play(guess_allowance):
    first_possible = 1
    past_last_possible = 101
    while guess_allowance > 0:
        if first_possible == past_last_possible:
            return "Oops, it seems like you made a mistake"
        guess_allowance -= 1
        selection = randrange(first_possible, past_last_possible)
        print(f"My guess is {selection}. Is it higher, lower, or the same?")
        relation = input().strip().lower()
        if relation == "lower":
            past_last_possible = selection
        elif relation == "higher":
            first_possible = selection + 1
        elif relation == "same":
            return "Too easy!"
        elif relation == "sorry, i gave the wrong instructions":
            return "It's okay! Let's play again sometime!"
        else:
            return None
    print("I give up. What was the answer?")
    input("Enter your number: ")
    return "Well Played! I will win next time"


guess_number_game()
