import random
def new():
    print("I am thinking of a number with three different digits.")
    return "".join(random.sample("1234567890", 3))
secret = new()
turns = 0
while True:
    x = input("Enter your guess: ")
    if len(x) != 3 or len(set(x)) != 3 or x.isdigit() == False:
        print("That is not three different digits.")
        continue
    turns += 1
    if x == secret:
        print("You got it! Turns used: " + str(turns))
        if input("Play again? (yes/no) ") == "no":
            break
        secret = new()
        continue
    l = []
    for i in range(3):
        if x[i] in secret:
            l.append("Fermi" if x[i] == secret[i] else "Pico")
    print(" ".join(l) if len(l) > 0 else "Bagels")
    if turns >= 20:
        print("Out of turns. The number was " + secret + ".")
        if input("Play again? (yes/no) ") == "no":
            break
        secret = new()
        turns = 0
print("Thanks for playing!")
