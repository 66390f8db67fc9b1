import random
PEGS = ["red", "green", "blue", "yellow", "purple", "orange"]
ROUNDS = {"easy": 12, "medium": 10, "hard": 8}
history = []
code = list(map(random.choice, [PEGS] * 4))

def rate(g):
    left = [code[i] for i in range(4) if code[i] != g[i]]
    res = ["black"] * (4 - len(left))
    for i in range(4):
        if g[i] != code[i] and g[i] in left:
            left.remove(g[i])
            res.append("white")
    return " ".join(res + ["-"] * len(left))

print("#" * 30, "# Mastermind", "#" * 30, sep="\n")
while (level := input("Choose a difficulty (easy, medium, hard): ")) not in ROUNDS:
    print("That is not a difficulty.")
print(f"You have {ROUNDS[level]} rounds.")
while True:
    g = input("Enter four colours: ").split()
    if len(g) != 4 or [c for c in g if c not in PEGS]:
        print("That is not a valid guess.")
        continue
    history.append(g)
    print("Feedback:", rate(g))
    if len(history) == ROUNDS[level]:
        print("Out of rounds. The code was:", " ".join(code))
        break
    if g == code:
        print("You cracked the code!")
        break
