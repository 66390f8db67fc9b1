import secrets
import sys

PALETTE = ("red", "green", "blue", "yellow", "purple", "orange")


def difficulty():
    choice = input("Choose a difficulty (easy, medium, hard): ")
    if choice == "easy":
        return 12
    if choice == "medium":
        return 10
    if choice == "hard":
        return 8
    print("That is not a difficulty.")
    return difficulty()


def check(secret, attempt):
    secret = list(secret)
    attempt = list(attempt)
    result = []
    for i in range(4):
        if attempt[i] == secret[i]:
            result.append("black")
            secret[i] = None
            attempt[i] = "used"
    for colour in attempt:
        if colour in secret:
            result.append("white")
            secret[secret.index(colour)] = None
    while len(result) < 4:
        result.append("-")
    return result


secret = [secrets.choice(PALETTE) for n in range(4)]
total = difficulty()
print("You have {} rounds.".format(total))
board = []

while len(board) < total:
    if board:
        print("Your board:")
        for row in board:
            print("   " + row)
    attempt = input("Enter four colours: ").split()
    unknown = [word for word in attempt if word not in PALETTE]
    if unknown or len(attempt) != 4:
        print("That is not a valid guess.")
        continue
    if attempt == secret:
        print("You cracked the code!")
        sys.exit()
    result = check(secret, attempt)
    print("Feedback: " + ", ".join(result))
    board.append(" ".join(attempt) + " -> " + " ".join(result))

print("Out of rounds. The code was: " + ", ".join(secret))
