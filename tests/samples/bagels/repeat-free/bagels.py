import itertools, random
ALL = ["".join(p) for p in itertools.permutations("0123456789", 3)]
def score(g, s):
    return " ".join(sorted("Fermi" if x == y else "Pico" for x, y in zip(g, s) if x in s)) or "Bagels"
while True:
    secret = random.choice(ALL)
    left = ALL[:]
    tried = []
    print("I am thinking of a number with three different digits.")
    while secret not in tried and len(tried) < 20:
        g = input("Enter your guess: ")
        if g not in ALL:
            print("That is not three different digits.")
            continue
        if g in tried:
            print("You already tried", g)
        else:
            tried.append(g)
        if g != secret:
            c = score(g, secret)
            print(c)
            left = [x for x in left if score(g, x) == c]
            print("Coach says:", len(left), "numbers are still possible.")
    if secret in tried:
        print("You got it! Turns used:", len(tried))
    else:
        print(f"Out of turns. The number was {secret}.")
    print("Your path:", " -> ".join(tried))
    answer = ""
    while answer not in ("yes", "no"):
        answer = input("Play again? (yes/no) ").lower()
    if answer == "no":
        print("Thanks for playing!")
        break
