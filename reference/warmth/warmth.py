"""Warmth: every guess is told how far off it is."""

import random

LEVELS = [
    (5, "Scorching hot — almost there."),
    (15, "Hot — very near."),
    (25, "Warm — pretty close."),
    (50, "Cool — somewhat off."),
]


def read_range():
    while True:
        low = int(input("Min value: "))
        high = int(input("Max value: "))
        if low < high:
            return low, high
        print("Max must be greater than min.")


def warmth(percent):
    for limit, words in LEVELS:
        if percent <= limit:
            return words
    return "Ice cold — far away."


low, high = read_range()
target = random.randint(low, high)
while (guess := int(input("Your guess: "))) != target:
    print("Too High ↓" if guess > target else "Too Low ↑")
    difference = abs(guess - target)
    percent = round(difference / (high - low) * 100, 2)
    print(f"Difference: {difference}")
    print(f"Percent off: {percent:.2f}%")
    print(warmth(percent))
print("Correct! 🎉")
