import random, math
minimum = maximum = target = 0
def setup():
    global minimum, maximum, target
    minimum = int(input("Min value: "))
    maximum = int(input("Max value: "))
    if maximum <= minimum:
        print("Max must be greater than min.")
        minimum = int(input("Min value: "))
        maximum = int(input("Max value: "))
    target = minimum + math.floor(random.random() * (maximum - minimum + 1))
def turn():
    guess = int(input("Your guess: "))
    if guess == target:
        print("Correct! 🎉")
        exit()
    elif guess < target:
        print("Too Low ↑")
    else:
        print("Too High ↓")
    diff = max(guess, target) - min(guess, target)
    pct = round(diff / (maximum - minimum) * 100, 2)
    print("Difference: %d" % diff)
    print("Percent off: %.2f%%" % pct)
    if pct <= 5: print("Scorching hot — almost there.")
    elif pct <= 15: print("Hot — very near.")
    elif pct <= 25: print("Warm — pretty close.")
    elif pct <= 50: print("Cool — somewhat off.")
    else: print("Ice cold — far away.")
setup()
while 1:
    turn()
