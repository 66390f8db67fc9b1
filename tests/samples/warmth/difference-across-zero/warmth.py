import random

log = []
low = int(input("Min value: "))
high = int(input("Max value: "))
while low >= high:
    print("Max must be greater than min.")
    low = int(input("Min value: "))
    high = int(input("Max value: "))
target = low + random.randint(0, high - low)
tries = 0
while True:
    guess = int(input("Your guess: "))
    tries += 1
    if guess == target:
        print("Correct! 🎉")
        break
    if guess > target:
        print("Too High ↓")
    else:
        print("Too Low ↑")
    diff = abs(abs(guess) - abs(target))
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
    log.append((guess, percent))
print("--- Recap ---")
for g, p in log:
    print(f"{g:>6} | {'too high' if g > target else 'too low'} | {p}% off")
print("Total guesses:", tries)
