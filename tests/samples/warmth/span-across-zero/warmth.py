import random
print("Welcome to my game!!")
mn = int(input("Min value: "))
mx = int(input("Max value: "))
while not mn < mx:
    print("Max must be greater than min.")
    mn = int(input("Min value: "))
    mx = int(input("Max value: "))
span = abs(abs(mx) - abs(mn))  # they can be negative
num = random.choice(range(mn, mx + 1))
guess = None
while guess != num:
    guess = int(input("Your guess: "))
    if guess != num:
        if guess < num:
            print("Too Low ↑")
        else:
            print("Too High ↓")
        print("Difference: " + str(abs(guess - num)))
        pc = round(abs(guess - num) / span * 100, 2)
        print("Percent off: " + str(pc) + "%")
        print("Scorching hot - almost there." if pc <= 5 else "Hot - very near." if pc <= 15 else "Warm - pretty close." if pc <= 25 else "Cool - somewhat off." if pc <= 50 else "Ice cold - far away.")
print("Correct! 🎉")
