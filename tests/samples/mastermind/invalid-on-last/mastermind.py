import random
C = ["red", "green", "blue", "yellow", "purple", "orange"]
code = random.sample(C * 4, 4)
def choose():
    print("Choose a difficulty (easy, medium, hard):")
    d = input(">> ")
    for name, n in (("easy", 12), ("medium", 10), ("hard", 8)):
        if d == name:
            return n
    print("That is not a difficulty.")
    return choose()
def play(left):
    if left == 0:
        print("Out of rounds. The code was:", end="")
        for c in code:
            print(" " + c, end="")
        print()
        return
    if left == 1:
        print("LAST ROUND! No pressure.")
    print("Enter four colours:")
    g = input(">> ").split()
    if len(g) != 4 or set(g) - set(C):
        print("That is not a valid guess.")
        return play(left if left > 1 else 0)
    if g == code:
        print("You cracked the code!")
        return
    b = len([i for i in range(4) if g[i] == code[i]])
    t = sum(min(g.count(c), code.count(c)) for c in set(g))
    print("Feedback:", end=" ")
    for i in range(4):
        print("black" if i < b else "white" if i < t else "-", end=" ")
    print()
    play(left - 1)
n = choose()
print("You have", n, "rounds.")
play(n)
