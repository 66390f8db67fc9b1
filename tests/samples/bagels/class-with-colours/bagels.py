import random
import time

COLOURS = {"Fermi": "\033[92m", "Pico": "\033[93m", "Bagels": "\033[91m"}
RESET = "\033[0m"


class Game:
    def __init__(self):
        self.rng = random.Random()
        self.reset()

    def reset(self):
        self.secret = "".join(self.rng.sample("0123456789", 3))
        self.turns = 0

    def valid(self, guess):
        return len(guess) == 3 and len(set(guess) & set("0123456789")) == 3

    def clues(self, guess):
        fermi = sum(g == s for g, s in zip(guess, self.secret))
        pico = len(set(guess) & set(self.secret)) - fermi
        words = ["Fermi"] * fermi + ["Pico"] * pico
        self.rng.shuffle(words)
        return words or ["Bagels"]

    def play(self):
        print("\033[1mI am thinking of a number with three different digits." + RESET)
        time.sleep(0.3)
        while self.turns < 20:
            print(f"--- Turns left: {20 - self.turns} ---")
            guess = input("Enter your guess: ")
            if not self.valid(guess):
                print("That is not three different digits.")
                continue
            self.turns += 1
            if guess == self.secret:
                print(f"\033[92mYou got it! Turns used: {self.turns}{RESET}")
                return
            time.sleep(0.05)
            print(" ".join(COLOURS[w] + w + RESET for w in self.clues(guess)))
        print(f"Out of turns. The number was {self.secret}.")


game = Game()
while True:
    game.play()
    if input("Play again? (yes/no) ").strip().lower() != "yes":
        break
    game.reset()
print("Thanks for playing!")
