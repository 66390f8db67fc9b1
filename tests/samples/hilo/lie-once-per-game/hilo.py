import random

class Round:
    def __init__(self, rely):
        self.secret = random.randint(1, 1000)
        self.honest = random.randint(1, 100) <= rely
        self.used = 0
        self.over = False
        print("1 TO 1000")

    def take(self, g):
        self.used += 1
        if g == self.secret:
            print("SUCCESS\nITRS=%d" % self.used)
            self.over = True
            return
        print("HI" if (g > self.secret) == self.honest else "LO")
        if self.used == 10:
            print("SN IS %d" % self.secret)
            self.over = True

random.seed(float(input("SEED? ")))
rely = int(input("%RELY? "))
while True:
    r = Round(rely)
    while not r.over:
        r.take(int(input("GUESS? ")))
    if input("PLAY AGAIN? (Y/N) ") != "Y":
        exit(0)
