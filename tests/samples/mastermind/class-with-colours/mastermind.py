import random
import time
from collections import Counter

ANSI = {"red": 31, "green": 32, "blue": 34, "yellow": 33, "purple": 35, "orange": 91}


def paint(colour):
    return f"\033[{ANSI[colour]}m{colour}\033[0m"


class Mastermind:
    def __init__(self):
        self.rng = random.Random()
        self.code = [self.rng.choice(list(ANSI)) for _ in range(4)]
        self.round = 1
        self.limit = None

    def choose_level(self):
        while self.limit is None:
            level = input("Choose a difficulty (easy, medium, hard): ")
            self.limit = {"easy": 12, "medium": 10, "hard": 8}.get(level)
            if self.limit is None:
                print("That is not a difficulty.")
        print(f"You have {self.limit} rounds.")

    def pegs(self, guess):
        exact = len([i for i in range(4) if guess[i] == self.code[i]])
        near = sum((Counter(guess) & Counter(self.code)).values()) - exact
        pegs = ["black"] * exact + ["white"] * near
        pegs += ["-"] * (4 - len(pegs))
        self.rng.shuffle(pegs)
        return pegs

    def play(self):
        self.choose_level()
        time.sleep(0.3)
        while self.round <= self.limit:
            print(f"\n--- Round {self.round} of {self.limit} ---")
            print("Pick from", *map(paint, ANSI))
            guess = input("Enter four colours: ").split()
            if len(guess) != 4 or not set(guess) <= set(ANSI):
                print("That is not a valid guess.")
                continue
            if guess == self.code:
                print("\033[1mYou cracked the code!\033[0m")
                return
            time.sleep(0.05)
            print("\033[1mFeedback:\033[0m", *self.pegs(guess))
            self.round += 1
        print("Out of rounds. The code was:", *map(paint, self.code))


Mastermind().play()
