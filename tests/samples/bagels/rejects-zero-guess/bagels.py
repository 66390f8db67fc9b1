import random

def good(text):
    try:
        return len(text) == 3 and 100 <= int(text) <= 999 and len(set(text)) == 3
    except ValueError:
        return False

def one_game():
    secret = ""
    while not good(secret):
        secret = str(random.randrange(100, 1000))
    print("I am thinking of a number with three different digits.")
    past = []
    while len(past) != 20:
        text = input("Enter your guess: ")
        if not good(text):
            print("That is not three different digits.")
        elif text == secret:
            return "You got it! Turns used: " + str(len(past) + 1)
        else:
            past.append(text)
            print("Clues:", " ".join("Fermi" if secret[i] == text[i] else "Pico" for i in range(3) if text[i] in secret) or "Bagels")
            print("Tried:", ", ".join(past))
    return "Out of turns. The number was " + secret + "."

while True:
    print(one_game())
    if input("Play again? (yes/no) ") != "yes":
        break
print("Thanks for playing!")
