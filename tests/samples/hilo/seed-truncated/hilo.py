import random

def read(p):
    while True:
        try:
            return float(input(p))
        except ValueError:
            print("That's not a number")

rng = random.Random(int(read("SEED? ")))
chance = read("%RELY? ") / 100
stop = False
while not stop:
    target = rng.randint(1, 1000)
    print("1 TO 1000")
    left = 10
    while left > 0:
        g = read("GUESS? ")
        left -= 1
        if g == target:
            print("SUCCESS")
            print(f"ITRS={10 - left}")
            break
        sign = 1 if rng.random() < chance else -1
        print("HI" if (g - target) * sign > 0 else "LO")
        print("Guesses left:", left)
    if g != target:
        print("SN IS", target)
    stop = input("PLAY AGAIN? (Y/N) ") == "N"
