import random
guesses = []

def play(rely):
    secret = random.choice(list(range(1, 1001)))
    print("1 TO 1000")
    for _ in range(10):
        guesses.append(int(input("GUESS? ")))
        if guesses[-1] == secret:
            print("SUCCESS")
            print(f"ITRS={len(guesses)}")
            print("Well done!")
            return
        too_high = guesses[-1] > secret
        if random.randint(1, 100) > rely:
            too_high = not too_high
        print("\033[1m" + ("HI" if too_high else "LO") + "\033[0m")
    print(f"SN IS {secret}")

def main():
    random.seed(float(input("SEED? ")))
    rely = int(input("%RELY? "))
    play(rely)
    while input("PLAY AGAIN? (Y/N) ") == "Y":
        play(rely)

main()
