import random
class Oracle:
    def __init__(self, seed, rely):
        self.r = random.Random(seed)
        self.rely = rely
        self.said = {"HI": 0, "LO": 0}
    def hint(self, g, s):
        lie = self.r.randint(0, 99) >= self.rely
        h = ("LO", "HI")[(g > s) != lie]
        self.said[h] += 1
        return h
s = float(input("SEED? "))
o = Oracle(s, int(input("%RELY? ")))
print(f"Using seed {s}, honest {o.rely}% of the time.")
log = []
while True:
    secret = o.r.randint(1, 1000)
    print(f"--- GAME {len(log) + 1} ---")
    print("1 TO 1000")
    for i in range(1, 11):
        g = int(input("GUESS? "))
        if g == secret:
            print("SUCCESS")
            print(f"ITRS={i}")
            log.append(f"SUCCESS with ITRS={i}")
            break
        print(o.hint(g, secret))
    else:
        print(f"SN IS {secret}")
        log.append(f"lost (SN was {secret})")
    if input("PLAY AGAIN? (Y/N) ") == "N":
        break
for i, line in enumerate(log, 1):
    print(f"Game {i}: {line}")
print("Hints given: HI", o.said["HI"], "/ LO", o.said["LO"])
