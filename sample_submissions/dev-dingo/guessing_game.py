# NAME: Dev Dingo
# COMPUTING ID: dd6qx@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): n/a


def one_game():
    # gives back True if the game has to be played over
    number_of_guesses = int(input("How many guesses do I get? "))
    start = 1
    stop = 100
    for attempt in range(number_of_guesses):
        if start > stop:
            print("Oops, it seems like you made a mistake")
            return False
        # my strategy: always say the smallest number it could be
        print("My guess is", str(start) + ".", "Is it higher, lower, or the same?")
        answer = input("Type your answer: ").lower().strip()
        if answer == "higher":
            start += 1
            continue
        if answer == "lower":
            stop = start - 1
            continue
        if answer == "same":
            print("Too easy!")
            return False
        if answer == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
            return False
        print("It's alright, to err is to a human and not a computer!")
        return True
    # for loop finished = no guesses left
    print("I give up. What was the answer?")
    input("Enter your number: ")
    print("Well Played! I will win next time")
    return False


def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    replay = one_game()
    while replay:
        replay = one_game()
    print("Thanks for playing!")


guess_number_game()

# Number was 3
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 5
# My guess is 1. Is it higher, lower, or the same?
# Type your answer: higher
# My guess is 2. Is it higher, lower, or the same?
# Type your answer: higher
# My guess is 3. Is it higher, lower, or the same?
# Type your answer: same
# Too easy!
# Thanks for playing!

# Number was 90
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 2
# My guess is 1. Is it higher, lower, or the same?
# Type your answer: higher
# My guess is 2. Is it higher, lower, or the same?
# Type your answer: higher
# I give up. What was the answer?
# Enter your number: 90
# Well Played! I will win next time
# Thanks for playing!
