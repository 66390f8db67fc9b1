import random as r

s = float(input("SEED? "))
r.seed(int(s * 10 ** 12))
trust = int(input("%RELY? "))
bag = ["truth"] * trust + ["lie"] * (100 - trust)

keep_going = True
while keep_going:
    answer = r.sample(range(1, 1001), 1)[0]
    print("1 TO 1000")
    log = []
    guesses = []
    while answer not in guesses and len(guesses) < 10:
        if len(log) > 0:
            print("So far:", ", ".join(log))
        n = int(input("GUESS? "))
        guesses.append(n)
        if n != answer:
            r.shuffle(bag)
            if (n > answer) == (bag[0] == "truth"):
                word = "HI"
            else:
                word = "LO"
            print(word)
            log.append(str(n) + " -> " + word)
    if answer in guesses:
        print("SUCCESS")
        print("ITRS=", len(guesses), sep="")
    else:
        print("SN IS " + str(answer))
    keep_going = input("PLAY AGAIN? (Y/N) ") in ("Y", "y")
print("Thanks for playing")
