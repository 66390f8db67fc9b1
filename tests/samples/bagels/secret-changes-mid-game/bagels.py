import random

digits = "0123456789"

while True:
    print("I am thinking of a number with three different digits.")
    used = 0
    while True:
        guess = input("Enter your guess: ")
        if not (len(guess) == 3 and guess.isdecimal() and len(set(guess)) == 3):
            print("That is not three different digits.")
            continue
        used += 1
        secret = "".join(random.sample(digits, k=3))
        if guess == secret:
            print("You got it! Turns used:", used)
            break
        out = []
        for g, s in zip(guess, secret):
            if g == s:
                out.append("Fermi")
            elif g in secret:
                out.append("Pico")
        if not out:
            out.append("Bagels")
        print(*out)
        if used == 20:
            print(f"Out of turns. The number was {secret}.")
            break
    if input("Play again? (yes/no) ") != "yes":
        print("Thanks for playing!")
        break
