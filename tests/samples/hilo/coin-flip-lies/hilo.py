import random

OPPOSITE = {"HI": "LO", "LO": "HI"}


def show_rules():
    print("Welcome to HI-LO with lies!")
    print("I say HI when you are too high and LO when you are too low.")
    print("Careful, I may lie. Only SUCCESS is always true.")
    print()


def give_hint(guess, number, percent):
    truth = "HI" if guess > number else "LO"
    if percent == 100:
        return truth
    if percent == 0:
        return OPPOSITE[truth]
    return random.choice([truth, OPPOSITE[truth]])


def one_game(percent):
    number = random.choice(range(1, 1001))
    print("1 TO 1000")
    for attempt in range(10):
        guess = int(input("GUESS? "))
        if guess == number:
            print("SUCCESS\nITRS={}".format(attempt + 1))
            return
        if attempt < 9:
            print(give_hint(guess, number, percent))
    print("SN IS {}".format(number))


def main():
    show_rules()
    seed = input("SEED? ")
    random.seed(seed)
    percent = int(input("%RELY? "))
    while True:
        one_game(percent)
        if input("PLAY AGAIN? (Y/N) ") != "Y":
            break


main()
