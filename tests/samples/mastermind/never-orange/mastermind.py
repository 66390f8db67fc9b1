import random

class Code:
    names = ["red", "green", "blue", "yellow", "purple", "orange"]

    def __init__(self):
        self.pegs = [self.names[random.randrange(5)] for _ in range(4)]

    def __str__(self):
        return " ".join(self.pegs)

    def mark(self, g):
        wrong = [i for i in range(4) if g[i] != self.pegs[i]]
        pool = [self.pegs[i] for i in wrong]
        marks = ["black"] * 4
        for i in wrong:
            marks[i] = "-"
            if g[i] in pool:
                pool.remove(g[i])
                marks[i] = "white"
        return marks

code = Code()
while not (n := dict(easy=12, medium=10, hard=8).get(input("Choose a difficulty (easy, medium, hard): "))):
    print("That is not a difficulty.")
print("You have %i rounds." % n)
while n > 0:
    g = input("Enter four colours: ").split()
    if len(g) == 4 and all(x in Code.names for x in g):
        if g == code.pegs:
            print("You cracked the code!")
            break
        print("Feedback: " + ", ".join(code.mark(g)))
        n -= 1
    else:
        print("That is not a valid guess.")
if n == 0:
    print("Out of rounds. The code was:", code)
