import time
from random import Random

CYAN = "\033[36m"
GREEN = "\033[32m"
END = "\033[0m"


class HiLo:
    LIMIT = 10

    def __init__(self, seed, reliability):
        self.rng = Random(seed)
        self.reliability = reliability

    def hint(self, guess, secret):
        too_high = guess > secret
        if self.rng.random() >= self.reliability / 100:
            too_high = not too_high
        return "HI" if too_high else "LO"

    def play(self):
        secret = self.rng.randrange(1, 1001)
        print("1 TO 1000")
        count = 0
        while count < self.LIMIT:
            print(f"({self.LIMIT - count} left)")
            guess = int(input("GUESS? "))
            count += 1
            if guess == secret:
                print(f"{GREEN}SUCCESS{END}")
                print(f"ITRS={count}")
                return
            time.sleep(0.02)
            print(CYAN + self.hint(guess, secret) + END)
        print(f"SN IS {secret}")


if __name__ == "__main__":
    game = HiLo(float(input("SEED? ")), int(input("%RELY? ")))
    game.play()
    while input("PLAY AGAIN? (Y/N) ").strip().upper() == "Y":
        game.play()
    print("Bye!")
