# NAME: Ezra Emu
# COMPUTING ID: ee1hv@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): stackoverflow.com (how to restart a function in python)

import random

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    guessesAllowed = int(input("How many guesses do I get? "))
    lowNum, highNum = 1, 100

    for guessesTaken in range(guessesAllowed + 1):
        # the extra pass is only for giving up
        if guessesTaken == guessesAllowed:
            print("I give up. What was the answer?")
            input("Enter your number: ")
            print("Well Played! I will win next time")
        elif lowNum > highNum:
            print("Oops, it seems like you made a mistake")
            break
        else:
            botGuess = round(random.uniform(lowNum, highNum))
            print(f'My guess is {botGuess}. Is it higher, lower, or the same?')
            humanReply = input('>>> ').strip().lower()

            # these two keep the loop going
            if humanReply == 'higher':
                lowNum = botGuess + 1
                continue
            if humanReply == 'lower':
                highNum = botGuess - 1
                continue

            # everything else ends this loop
            if humanReply == 'same':
                print("Too easy!")
            elif humanReply == 'sorry, i gave the wrong instructions':
                print("It's okay! Let's play again sometime!")
            else:
                print("It's alright, to err is to a human and not a computer!")
                guess_number_game()
            break

    print("Thanks for playing!")

guess_number_game()

"""
What I got:
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 4
My guess is 53. Is it higher, lower, or the same?
>>> higher
My guess is 68. Is it higher, lower, or the same?
>>> lower
My guess is 65. Is it higher, lower, or the same?
>>> higher
My guess is 67. Is it higher, lower, or the same?
>>> same
Too easy!
Thanks for playing!
"""
