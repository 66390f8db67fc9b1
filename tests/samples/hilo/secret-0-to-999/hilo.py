import random

random.seed(float(input("SEED? ")))
rely = int(input("%RELY? "))

again = "Y"
while again == "Y":
    secret = random.randrange(1000)
    print("1 TO 1000")
    for tries in range(1, 11):
        guess = int(input("GUESS? "))
        if guess == secret:
            print("SUCCESS")
            print("ITRS=" + str(tries))
            break
        honest = random.randint(1, 100) <= rely
        if guess > secret:
            if honest:
                print("HI")
            else:
                print("LO")
        else:
            if honest:
                print("LO")
            else:
                print("HI")
    else:
        print("SN IS", secret)
    again = input("PLAY AGAIN? (Y/N) ")
