"""Bagels: find three different digits from clues."""

import random

# The handout allows each of these either way.
CLUES_ON_WIN = False
INTRO_AGAIN = True

INTRO = "I am thinking of a number with three different digits."
TURNS = 20


def read_guess():
    while True:
        guess = input("Enter your guess: ").strip()
        if len(guess) == 3 and guess.isdigit() and len(set(guess)) == 3:
            return guess
        print("That is not three different digits.")


def clues_for(guess, secret):
    clues = ["Fermi" if digit == secret[place] else "Pico" for place, digit in enumerate(guess) if digit in secret]
    return " ".join(sorted(clues)) or "Bagels"


def play():
    secret = "".join(random.sample("0123456789", 3))
    for turn in range(1, TURNS + 1):
        guess = read_guess()
        if guess != secret or CLUES_ON_WIN:
            print(clues_for(guess, secret))
        if guess == secret:
            print(f"You got it! Turns used: {turn}")
            return
    print(f"Out of turns. The number was {secret}.")


print(INTRO)
play()
while input("Play again? (yes/no) ").strip().lower() == "yes":
    if INTRO_AGAIN:
        print(INTRO)
    play()
print("Thanks for playing!")
