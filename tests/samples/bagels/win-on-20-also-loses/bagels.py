import random
digits = list("0123456789")
while True:
    random.shuffle(digits)
    secret = digits[0] + digits[1] + digits[2]
    print("I am thinking of a number with three different digits.")
    lives = 20
    while lives > 0:
        guess = input("Enter your guess: ")
        if len(guess) != 3 or len([d for d in digits if d in guess]) != 3:
            print("That is not three different digits.")
            continue
        lives -= 1
        if guess == secret:
            print("You got it! Turns used:", 20 - lives)
            break
        clues = []
        for d in guess:
            if d in secret:
                clues.append("Fermi" if guess.index(d) == secret.index(d) else "Pico")
        print(" ".join(clues) or "Bagels")
        print("Lives:", "♥" * lives)
    if lives == 0:
        print(f"Out of turns. The number was {secret}.")
    if input("Play again? (yes/no) ") == "no":
        break
print("Thanks for playing!")
