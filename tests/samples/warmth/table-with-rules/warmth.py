"""Warmth: a number guessing game."""
from random import randrange

LEVELS = [
    (5, "Scorching hot — almost there."),
    (15, "Hot — very near."),
    (25, "Warm — pretty close."),
    (50, "Cool — somewhat off."),
]


def get_range():
    while True:
        smallest = int(input("Min value: "))
        biggest = int(input("Max value: "))
        if smallest < biggest:
            return smallest, biggest
        print("Max must be greater than min.")


def warmth(percent):
    for limit, message in LEVELS:
        if percent <= limit:
            return message
    return "Ice cold — far away."


def main():
    print("Welcome to Warmth!")
    print("I will tell you if you are Too High or Too Low, and how warm you are:")
    print("Ice cold, Cool, Warm, Hot or Scorching hot. Keep going until you are correct!")
    smallest, biggest = get_range()
    target = randrange(smallest, biggest + 1)
    guess = int(input("Your guess: "))
    while guess != target:
        distance = abs(target - guess)
        percent = round(100 * distance / (biggest - smallest), 2)
        print("Too High ↓" if guess > target else "Too Low ↑")
        print(f"Difference: {distance}")
        print(f"Percent off: {percent:.2f}%")
        print(warmth(percent))
        guess = int(input("Your guess: "))
    print("Correct! 🎉")


if __name__ == "__main__":
    main()
