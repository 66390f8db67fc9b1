"""Mastermind: break a code of four colours."""

import random

# The handout allows this either way.
FEEDBACK_ON_WIN = False

COLOURS = ("red", "green", "blue", "yellow", "purple", "orange")
ROUNDS = {"easy": 12, "medium": 10, "hard": 8}


def read_rounds():
    while (level := input("Choose a difficulty (easy, medium, hard): ").strip()) not in ROUNDS:
        print("That is not a difficulty.")
    return ROUNDS[level]


def read_guess():
    while True:
        guess = input("Enter four colours: ").split()
        if len(guess) == 4 and set(guess).issubset(COLOURS):
            return guess
        print("That is not a valid guess.")


def pegs_for(guess, code):
    black = sum(ours == theirs for ours, theirs in zip(code, guess, strict=True))
    paired = sum(min(code.count(colour), guess.count(colour)) for colour in set(guess))
    return ["black"] * black + ["white"] * (paired - black) + ["-"] * (4 - paired)


def play():
    code = random.choices(COLOURS, k=4)
    rounds = read_rounds()
    print(f"You have {rounds} rounds.")
    for _ in range(rounds):
        guess = read_guess()
        if guess != code or FEEDBACK_ON_WIN:
            print("Feedback:", *pegs_for(guess, code))
        if guess == code:
            print("You cracked the code!")
            return
    print("Out of rounds. The code was:", *code)


play()
