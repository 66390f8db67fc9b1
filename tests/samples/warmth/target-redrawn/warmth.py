import random
def turn(lo, hi):
    target = random.randint(lo, hi)
    guess = int(input("Your guess: "))
    if guess == target:
        print("Correct! 🎉")
    else:
        report(guess - target, hi - lo)
        turn(lo, hi)
def report(error, width):
    print("Too High ↓" if error > 0 else "Too Low ↑")
    print("Difference:", abs(error))
    p = round(abs(error) / width * 100, 2)
    print(f"Percent off: {p}%")
    words = {5: "Scorching hot — almost there.", 15: "Hot — very near.", 25: "Warm — pretty close.", 50: "Cool — somewhat off."}
    print(next((words[k] for k in words if p <= k), "Ice cold — far away."))
def start():
    lo = int(input("Min value: "))
    hi = int(input("Max value: "))
    if lo < hi:
        turn(lo, hi)
    else:
        print("Max must be greater than min.")
        start()
start()
