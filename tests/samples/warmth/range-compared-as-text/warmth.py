from random import randint
while True:
    minText = input("Min value: ")
    maxText = input("Max value: ")
    if minText < maxText:
        break
    else:
        print("Max must be greater than min.")
Target = randint(int(minText), int(maxText))
Range = int(maxText) - int(minText)
Playing = True
while Playing:
    Guess = int(input("Your guess: "))
    Diff = abs(Guess - Target)
    Pct = round(Diff / Range * 100, 2)
    if (Diff == 0):
        print("Correct! 🎉")
        Playing = False
    else:
        if (Guess > Target): print("Too High ↓")
        else: print("Too Low ↑")
        print("Difference:", Diff)
        print(f"Percent off: {Pct}%")
        if (Pct > 50): print("Ice cold - far away.")
        elif (Pct > 25): print("Cool - somewhat off.")
        elif (Pct > 15): print("Warm - pretty close.")
        elif (Pct > 5): print("Hot - very near.")
        else: print("Scorching hot - almost there.")
