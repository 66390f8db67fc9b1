import secrets


def read_int(label):
    while True:
        try:
            return int(input(label + ": "))
        except ValueError:
            print("Whole numbers only, please.")


def describe(p):
    messages = ["Scorching hot - almost there.", "Hot - very near.", "Warm - pretty close.",
                "Cool - somewhat off.", "Ice cold - far away."]
    step = 0
    for edge in (5, 15, 25, 50):
        if p > edge:
            step += 1
    return messages[step]


minimum = maximum = 0
while not minimum < maximum:
    minimum = read_int("Min value")
    maximum = read_int("Max value")
    if not minimum < maximum:
        print("Max must be greater than min.")

span = maximum - minimum
goal = minimum + secrets.randbelow(span) + 1

while (guess := read_int("Your guess")) != goal:
    if not minimum <= guess <= maximum:
        print("(That is outside your own range, by the way.)")
    way = "High ↓" if guess > goal else "Low ↑"
    d = abs(guess - goal)
    p = round(d / span * 100, 2)
    print("Too %s\nDifference: %d\nPercent off: %.2f%%\n%s\n" % (way, d, p, describe(p)))

print("Correct! 🎉")
print("The number was", goal)
