import random


def all_different(text):
    return text[0] != text[1] and text[1] != text[2] and text[0] != text[2]


def new_number():
    number = str(random.randrange(100, 1000))
    while not all_different(number):
        number = str(random.randrange(100, 1000))
    return number


def ask():
    while True:
        text = input("Enter your guess: ")
        if len(text) == 3 and text.isdecimal() and all_different(text):
            return text
        print("That is not three different digits.")


def play(number):
    history = []
    for turn in range(1, 21):
        if history:
            print("\nSo far:")
            for old_guess, old_clues in history:
                print(f"  {old_guess} -> {old_clues}")
        guess = ask()
        if guess == number:
            print(f"You got it! Turns used: {turn}")
            return
        words = []
        for place, digit in enumerate(guess):
            if number[place] == digit:
                words.append("Pico")
            elif digit in number:
                words.append("Fermi")
        clues = " ".join(words) or "Bagels"
        print("Clues:", clues)
        history.append((guess, clues))
    print(f"Out of turns. The number was {number}.")


print("I am thinking of a number with three different digits.")
play(new_number())
while input("Play again? (yes/no) ") == "yes":
    play(new_number())
print("Thanks for playing!")
