# NAME: Jo Jaguar
# COMPUTING ID: jj5fe@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): None

def guess_number_game():
    # start of the game
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    print("How many guesses do I get?")

    # the computer's guesses
    for computer_guess in [50, 75, 62]:
        print(f"My guess is {computer_guess}. Is it higher, lower, or the same?")

    # responses
    print("Too easy!")
    print("It's okay! Let's play again sometime!")
    print("It's alright, to err is to a human and not a computer!")
    print("Oops, it seems like you made a mistake")

    # end of the game
    print("I give up. What was the answer?")
    print("Enter your number: ")
    print("Well Played! I will win next time")
    print("Thanks for playing!")

guess_number_game()

# Output:
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get?
# My guess is 50. Is it higher, lower, or the same?
# My guess is 75. Is it higher, lower, or the same?
# My guess is 62. Is it higher, lower, or the same?
# Too easy!
# It's okay! Let's play again sometime!
# It's alright, to err is to a human and not a computer!
# Oops, it seems like you made a mistake
# I give up. What was the answer?
# Enter your number:
# Well Played! I will win next time
# Thanks for playing!
