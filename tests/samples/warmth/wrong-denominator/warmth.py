import random


def setup():
    start = int(input("Min value: "))
    end = int(input("Max value: "))
    if end <= start:
        print("Max must be greater than min.")
        return setup()
    return start, end


start, end = setup()
secret = random.choice(range(start, end + 1))
size = end - start + 1
history = []

while True:
    guess = int(input("Your guess: "))
    print("You guessed {}.".format(guess))
    if guess == secret:
        print("Correct! \U0001F389")
        exit()

    if guess > secret:
        direction = "Too High \u2193"
    else:
        direction = "Too Low \u2191"
    difference = max(guess, secret) - min(guess, secret)
    percent = round(difference / size * 100, 2)

    if percent <= 5:
        word, rest = "Scorching hot", "almost there"
    elif percent <= 15:
        word, rest = "Hot", "very near"
    elif percent <= 25:
        word, rest = "Warm", "pretty close"
    elif percent <= 50:
        word, rest = "Cool", "somewhat off"
    else:
        word, rest = "Ice cold", "far away"

    print(direction)
    print("Difference: {}".format(difference))
    print("Percent off: {:.2f}%".format(percent))
    print("{} \u2014 {}.".format(word, rest))
    history.append("{} -> {}".format(guess, word))
    print("History: " + ", ".join(history[-5:]))
