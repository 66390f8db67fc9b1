# bagels homework
from random import *

seed()
again = "yes"
while again == "yes":
    a = randint(0, 9)
    b = randint(0, 9)
    while b == a:
        b = randint(0, 9)
    c = randint(0, 9)
    while c == a or c == b:
        c = randint(0, 9)
    print("I am thinking of a number with three different digits.")
    turns = 0
    won = False
    while turns <= 20 and won == False:
        print("Enter your guess:")
        g = input()
        if len(g) != 3 or g.isdecimal() == False:
            print("That is not three different digits.")
        elif g[0] == g[1] or g[0] == g[2] or g[1] == g[2]:
            print("That is not three different digits.")
        else:
            turns = turns + 1
            x = int(g[0])
            y = int(g[1])
            z = int(g[2])
            clue = ""
            if x == a:
                clue = clue + "Fermi"
            if y == b:
                clue = clue + "Fermi"
            if z == c:
                clue = clue + "Fermi"
            if x == b or x == c:
                clue = clue + "Pico"
            if y == a or y == c:
                clue = clue + "Pico"
            if z == a or z == b:
                clue = clue + "Pico"
            if clue == "":
                clue = "Bagels"
            print(clue)
            if x == a and y == b and z == c:
                won = True
    if won:
        print("You got it! Turns used:", turns)
    else:
        print("Out of turns. The number was " + str(a) + str(b) + str(c) + ".")
    print("Play again? (yes/no)")
    again = input()
print("Thanks for playing!")
