import random

COLOURS = ["red", "green", "blue", "yellow", "purple", "orange"]
ROUNDS = {"easy": 12, "medium": 10, "hard": 8}


def score(code, guess):
    black = sum(1 for c, g in zip(code, guess) if c == g)
    shared = sum(min(code.count(colour), guess.count(colour)) for colour in COLOURS)
    white = shared - black
    return ["black"] * black + ["white"] * white + ["-"] * (4 - black - white)


def read_guess():
    while True:
        guess = input("Enter four colours: ").split()
        if len(guess) == 4 and all(word in COLOURS for word in guess):
            return guess
        print("That is not a valid guess.")


def main():
    print("MASTERMIND")
    print("The colours are: " + ", ".join(COLOURS))
    print("After each guess you get feedback with four pegs:")
    print("  black = right colour, right place")
    print("  white = right colour, wrong place")
    print("  -     = no match")
    code = random.sample(COLOURS, k=4)
    level = input("Choose a difficulty (easy, medium, hard): ")
    while level not in ROUNDS:
        print("That is not a difficulty.")
        level = input("Choose a difficulty (easy, medium, hard): ")
    print(f"You have {ROUNDS[level]} rounds.")
    for _ in range(ROUNDS[level]):
        guess = read_guess()
        if guess == code:
            print("You cracked the code!")
            return
        print("Feedback:", " ".join(score(code, guess)))
    print("Out of rounds. The code was:", " ".join(code))


if __name__ == "__main__":
    main()
