import random
def two_places(top, bottom):
    return (top * 10000 // bottom) / 100
small = big = 0
while small >= big:
    small = int(input("Min value: "))
    big = int(input("Max value: "))
    if small >= big:
        print("Max must be greater than min.")
pick = random.randrange(small, big + 1)
while True:
    print("-" * 25)
    attempt = int(input("Your guess: "))
    if attempt == pick:
        break
    away = attempt - pick if attempt > pick else pick - attempt
    off = two_places(away, big - small)
    feel = "Ice cold — far away."
    if off <= 50: feel = "Cool — somewhat off."
    if off <= 25: feel = "Warm — pretty close."
    if off <= 15: feel = "Hot — very near."
    if off <= 5: feel = "Scorching hot — almost there."
    print("Too High ↓" if attempt > pick else "Too Low ↑")
    print("Difference:", away)
    print("Percent off:", f"{off}%")
    print(feel)
print("Correct! 🎉")
