import random

colourList = ["red", "green", "blue", "yellow", "purple", "orange"]


def makeCode():
    code = []
    while len(code) < 4:
        random.shuffle(colourList)
        code.append(colourList[0])
    return code


def isValid(words):
    count = 0
    for word in words:
        if word in colourList:
            count += 1
    return count == 4 and len(words) == 4


def playRound(number):
    if number > maxRounds:
        print("Out of rounds. The code was: " + " ".join(secretCode))
        print("Game over.")
        return
    words = input("Round " + str(number) + " - Enter four colours: ").split()
    if not isValid(words):
        print("That is not a valid guess.")
        print("Example: red red blue orange")
        return playRound(number + 1)

    spare = {}
    pegs = []
    for mine, yours in zip(secretCode, words):
        if mine == yours:
            pegs.append("black")
        else:
            spare[mine] = spare.get(mine, 0) + 1
    for mine, yours in zip(secretCode, words):
        if mine != yours:
            if spare.get(yours, 0) > 0:
                spare[yours] -= 1
                pegs.append("white")
            else:
                pegs.append("-")
    print("Feedback:", end="")
    for peg in pegs:
        print(" " + peg, end="")
    print()
    print("That is", pegs.count("black"), "black and", pegs.count("white"), "white.")
    if words == secretCode:
        print("You cracked the code!")
        return
    playRound(number + 1)


secretCode = makeCode()
levels = dict(easy=12, medium=10, hard=8)
while True:
    try:
        maxRounds = levels[input("Choose a difficulty (easy, medium, hard): ")]
        break
    except KeyError:
        print("That is not a difficulty.")
print("You have " + str(maxRounds) + " rounds.")
playRound(1)
