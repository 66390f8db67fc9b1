import random
random.seed(float(input("SEED? ")))
rely = int(input("%RELY? "))
go = True
while go:
    secret = random.choice(range(1, 1001))
    low, high = 1, 1000
    print("1 TO 1000")
    for n in range(10):
        print("GUESS", n + 1, "OF 10")
        g = int(input("GUESS? "))
        if g == secret:
            print("SUCCESS")
            print(f"ITRS={n + 1}")
            break
        honest = random.random() * 100 < rely
        if (g > secret) == honest:
            print("HI")
            high = min(high, g - 1)
        else:
            print("LO")
            low = max(low, g + 1)
        print("1 |" + "".join("=" if low <= x + 24 and x <= high else " " for x in range(1, 1001, 25)) + "| 1000")
        if low <= high:
            print("If you trust me, try", low, "TO", high)
        else:
            print("Hmm, somebody has been lying...")
    else:
        print("SN IS " + str(secret))
    go = input("PLAY AGAIN? (Y/N) ") == "Y"
