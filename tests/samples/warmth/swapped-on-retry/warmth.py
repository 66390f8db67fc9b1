from random import randint
BANDS = [(5, "Scorching hot — almost there."), (15, "Hot — very near."), (25, "Warm — pretty close."), (50, "Cool — somewhat off.")]

def warmth(p):
    for limit, words in BANDS:
        if p <= limit:
            return words
    return "Ice cold — far away."

def get_range():
    a = int(input("Min value: "))
    b = int(input("Max value: "))
    if a < b:
        return a, b
    print("Max must be greater than min.")
    print("Nice try! Pick the min and max again.")
    b, a = get_range()
    return a, b

def main():
    a, b = get_range()
    secret = randint(a, b)
    print(f"I am thinking of a number from {a} to {b}...")
    guess = int(input("Your guess: "))
    while guess != secret:
        d = abs(secret - guess)
        p = round(100 * d / (b - a), 2)
        print("\n".join(["Too High ↓" if guess > secret else "Too Low ↑", f"Difference: {d}", "Percent off: %.2f%%" % p, warmth(p)]))
        print()
        guess = int(input("Your guess: "))
    print("Correct! 🎉")
    print("You are on fire!")

if __name__ == "__main__":
    main()
