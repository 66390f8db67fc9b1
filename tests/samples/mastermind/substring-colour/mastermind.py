import random
COLOURS = "red green blue yellow purple orange"
print("Colours:", COLOURS)
state = {"code": random.choices(COLOURS.split(), k=4), "left": 0}

def start():
    levels = {"easy": 12, "medium": 10, "hard": 8}
    while state["left"] == 0:
        state["left"] = levels.get(input("Choose a difficulty (easy, medium, hard): "), 0)
        if state["left"] == 0:
            print("That is not a difficulty.")
    print("You have", state["left"], "rounds.")

def one_round():
    g = input("Enter four colours: ").split()
    if len(g) != 4 or not all(w in COLOURS for w in g):
        print("That is not a valid guess.")
        return
    code = state["code"]
    if g == code:
        print("You cracked the code!")
        raise SystemExit
    b = sum(1 for i, w in enumerate(g) if code[i] == w)
    hits = sum(min(g.count(w), code.count(w)) for w in set(g))
    print("Feedback:", ["black"] * b + ["white"] * (hits - b) + ["-"] * (4 - hits))
    state["left"] -= 1

start()
while state["left"]:
    one_round()
print("Out of rounds. The code was:", state["code"])
