import random

low = int(input("Min value: "))
high = int(input("Max value: "))
while low >= high:
    print("Max must be greater than min.")
    low = int(input("Min value: "))
    high = int(input("Max value: "))

target = random.randint(low, high)

while True:
    guess = int(input("Your guess: "))
    if guess == target:
        print("Correct! 🎉")
        break
    if guess > target:
        print("Too High ↓")
    else:
        print("Too Low ↑")
    diff = abs(guess - target)
    percent = round(diff / (high - low) * 100, 2)
    print("Difference:", diff)
    print("Percent off: " + str(percent) + "%")
    if percent <= 5:
        print("Scorching hot — almost there.")
    elif percent < 15:
        print("Hot — very near.")
    elif percent <= 25:
        print("Warm — pretty close.")
    elif percent <= 50:
        print("Cool — somewhat off.")
    else:
        print("Ice cold — far away.")
