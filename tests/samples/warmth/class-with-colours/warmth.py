import random
import time

RED, YELLOW, BLUE, GREEN = 31, 33, 34, 32


def say(text, colour):
    print(f"\033[{colour}m{text}\033[0m")


class Warmth:
    def __init__(self, lo, hi):
        self.lo = lo
        self.hi = hi
        self.target = random.Random().randint(lo, hi)
        self.attempts = 0

    def report(self, guess):
        gap = abs(guess - self.target)
        off = round(gap / (self.hi - self.lo) * 100, 2)
        if guess < self.target:
            say("Too Low ↑", BLUE)
        else:
            say("Too High ↓", RED)
        print(f"Difference: {gap}")
        print(f"Percent off: {off}%")
        if off > 50:
            say("Ice cold — far away.", BLUE)
        elif off > 25:
            say("Cool — somewhat off.", BLUE)
        elif off > 15:
            say("Warm — pretty close.", YELLOW)
        elif off > 5:
            say("Hot — very near.", RED)
        else:
            say("Scorching hot — almost there.", RED)

    def run(self):
        print(f"Picking a number from {self.lo} to {self.hi}...")
        time.sleep(0.3)
        while True:
            self.attempts += 1
            print(f"=== Attempt {self.attempts} ===")
            guess = int(input("Your guess: "))
            if guess == self.target:
                say("Correct! 🎉", GREEN)
                print(f"It took you {self.attempts} attempts.")
                return
            time.sleep(0.05)
            self.report(guess)


while True:
    lo = int(input("Min value: "))
    hi = int(input("Max value: "))
    if hi > lo:
        break
    say("Max must be greater than min.", RED)
Warmth(lo, hi).run()
