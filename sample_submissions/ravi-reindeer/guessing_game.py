# NAME: Ravi Reindeer
# COMPUTING ID: rr5ty@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): lecture slides on while loops, nothing else
import random
def guess_number_game():
    lowerBound=1
    upperBound=100
    attempts=0
    outOfGuesses=True # assume I lose unless something else happens
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    print("How many guesses do I get?")
    maxAttempts=int(input())
    while maxAttempts>attempts:
        myGuess=random.randrange(lowerBound,upperBound+1)
        attempts=attempts+1
        print("My guess is ",myGuess,". Is it higher, lower, or the same?",sep="")
        response=input("Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': ")
        response=response.strip()
        response=response.lower()
        # throw out bad responses first
        if response not in ["higher","lower","same","sorry, i gave the wrong instructions"]:
            print("It's alright, to err is to a human and not a computer!")
            print("How many guesses do I get?")
            maxAttempts=int(input())
            attempts=0
            upperBound=100
            lowerBound=1
            continue
        if response=="higher":
            lowerBound=myGuess+1
        elif response=="lower":
            upperBound=myGuess-1
        else:
            # the two responses that stop the game
            outOfGuesses=False
            if response=="same":
                print("Too easy!")
            else:
                print("It's okay! Let's play again sometime!")
            break
        if lowerBound>upperBound:
            print("Oops, it seems like you made a mistake")
            exit() # instructions say exit
    if outOfGuesses:
        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")
    print("Thanks for playing!")
guess_number_game()
# output 1
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get?
# 2
# My guess is 26. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher
# My guess is 41. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher
# I give up. What was the answer?
# Enter your number: 55
# Well Played! I will win next time
# Thanks for playing!
# output 2
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get?
# 8
# My guess is 81. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
# My guess is 77. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
# My guess is 20. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': Sorry, I gave the wrong instructions
# It's okay! Let's play again sometime!
# Thanks for playing!
