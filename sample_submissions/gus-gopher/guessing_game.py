# NAME: Gus Gopher
# COMPUTING ID: gg1pu@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): NONE

def guess_number_game():

    print("PA04: Guessing Game")

    print("Think of a number between 1 and 100, and I will try to guess it!")

    Low = 1 # lowest it can be
    High = 100 # highest it can be
    Tries = 0 # guesses so far

    Max_Tries = int(input("How many guesses do I get? "))

    while (Tries < Max_Tries):

        if (Low > High):
            print("Oops, it seems like you made a mistake")
            break

        Guess = Low + ((High - Low) // 2)

        print("My guess is " + str(Guess) + ". Is it higher, lower, or the same?")

        Reply = str(input("Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': ")).strip().lower()

        if (Reply == "sorry, i gave the wrong instructions"):
            print("It's okay! Let's play again sometime!")
            break

        Tries = Tries + 1 # that was one guess

        if (Reply == "same"):
            print("Too easy!")
            break

        elif (Reply == "lower"):
            High = Guess - 1

        elif (Reply == "higher"):
            Low = Guess + 1

        else: # not one of the choices
            print("It's alright, to err is to a human and not a computer!")
            Tries = 0
            Low = 1
            High = 100
            Max_Tries = int(input("How many guesses do I get? "))

    if (Tries == Max_Tries): # used them all

        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")

    print("Thanks for playing!")

guess_number_game()

# MY OUTPUT

# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 5
# My guess is 50. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
# My guess is 25. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': same
# Too easy!
# Thanks for playing!

# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 1
# My guess is 50. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher
# I give up. What was the answer?
# Enter your number: 99
# Well Played! I will win next time
# Thanks for playing!
