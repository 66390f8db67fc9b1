# NAME: Quinn Quokka
# COMPUTING ID: qq4wi@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): my notes from AP CS Principles

import math
import random

def guess_number_game():
    isOver = false
    minVal = 1
    maxVal = 100
    numAttempts = 0

    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    attemptCap = int(input("How many guesses do I get? "))

    while (not isOver):
        # random whole number from minVal to maxVal
        currGuess = math.floor(random.random() * (maxVal - minVal + 1)) + minVal
        print("My guess is " + str(currGuess) + ". Is it higher, lower, or the same?")
        userResp = input().strip().lower()
        isHint = (userResp == "higher" or userResp == "lower")

        if (isHint):
            numAttempts += 1
            if (userResp == "higher"):
                minVal = currGuess + 1
            else:
                maxVal = currGuess - 1
            isOver = (minVal > maxVal or numAttempts == attemptCap)
        elif (userResp == "same" or userResp == "sorry, i gave the wrong instructions"):
            isOver = True
        else:
            print("It's alright, to err is to a human and not a computer!")
            minVal = 1
            maxVal = 100
            numAttempts = 0
            attemptCap = int(input("How many guesses do I get? "))
    # end while

    if (userResp == "same"):
        print("Too easy!")
    elif (not isHint):
        print("It's okay! Let's play again sometime!")
    elif (numAttempts < attemptCap):
        print("Oops, it seems like you made a mistake")
    else:
        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")
    print("Thanks for playing!")
# end function

guess_number_game()

# console output
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 3
# My guess is 91. Is it higher, lower, or the same?
# lower
# My guess is 62. Is it higher, lower, or the same?
# lower
# My guess is 61. Is it higher, lower, or the same?
# lower
# I give up. What was the answer?
# Enter your number: 54
# Well Played! I will win next time
# Thanks for playing!
