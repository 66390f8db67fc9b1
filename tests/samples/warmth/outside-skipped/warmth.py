import random as rnd
import sys
def whole(prompt):
    while True:
        try:
            return int(input(prompt).strip())
        except ValueError:
            print("Whole numbers only, please.")
while True:
    try:
        low = whole("Min value: ")
        high = whole("Max value: ")
        if not low < high:
            raise ValueError("Max must be greater than min.")
        break
    except ValueError as e:
        print(e)
answer = low + rnd.randint(0, high - low)
while True:
    guess = whole("Your guess: ")
    if guess == answer:
        print("Correct! 🎉")
        sys.exit(0)
    if guess < low or guess > high:
        print("That is outside your range.")
        continue
    print(["Too Low ↑", "Too High ↓"][guess > answer])
    distance = abs(guess - answer)
    percent = round(distance * 100 / (high - low), 2)
    print("Difference: ", distance, sep="")
    print("Percent off: ", percent, "%", sep="")
    if 0 <= percent <= 5:
        print("Scorching hot - almost there.")
    elif 5 < percent <= 15:
        print("Hot - very near.")
    elif 15 < percent <= 25:
        print("Warm - pretty close.")
    elif 25 < percent <= 50:
        print("Cool - somewhat off.")
    else:
        print("Ice cold - far away.")
