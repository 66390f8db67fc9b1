import random

seen = []
best = None
print("Coach says: let us warm up!")
low = int(input("Min value: "))
high = int(input("Max value: "))
while low >= high:
    print("Max must be greater than min.")
    low = int(input("Min value: "))
    high = int(input("Max value: "))
target = high - random.randrange(high - low + 1)
tries = 0
while True:
    guess = int(input("Your guess: "))
    tries += 1
    if guess == target:
        print("Correct! 🎉")
        break
    if guess in seen:
        print("You already tried that!")
        continue
    if guess > target:
        print("Too High ↓")
    else:
        print("Too Low ↑")
    diff = abs(guess - target)
    percent = round(diff / (high - low) * 100, 2)
    print("Difference:", diff)
    print(f"Percent off: {percent}%")
    if percent <= 5:
        print("Scorching hot — almost there.")
    elif percent <= 15:
        print("Hot — very near.")
    elif percent <= 25:
        print("Warm — pretty close.")
    elif percent <= 50:
        print("Cool — somewhat off.")
    else:
        print("Ice cold — far away.")
    if guess in seen:
        print("You already tried", guess, "and it is still not correct.")
    seen.append(guess)
    if best is None or diff < best:
        best = diff
    print("Best difference so far:", best)
    if tries % 3 == 0:
        print("Do not give up, you are almost there!")
print("Hit the showers, champ.")
