# NAME: Leo Llama
# COMPUTING ID: ll5za@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): Class notes from March 5

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")

    too_low = 0      # biggest number known to be too low
    too_high = 101   # smallest number known to be too high
    round_number = 1
    last_round = int(input("How many guesses do I get? "))

    while True:
        if round_number > last_round:
            print("I give up. What was the answer?")
            their_number = input("Enter your number: ")
            print("Well Played! I will win next time")
            print("Thanks for playing!")
            break

        # no room between the two means a hint was wrong
        if too_high - too_low == 1:
            print("Oops, it seems like you made a mistake")
            print("Thanks for playing!")
            break

        between = (too_low + too_high) // 2
        print(f"My guess is {between}. Is it higher, lower, or the same?")
        told = input().lower().strip()
        round_number += 1

        if told == "higher":
            too_low = between
        elif told == "lower":
            too_high = between
        elif told == "same":
            print("Too easy!")
            print("Thanks for playing!")
            break
        elif told == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
            break
        else:
            # back to round one
            print("It's alright, to err is to a human and not a computer!")
            too_low = 0
            too_high = 101
            round_number = 1
            last_round = int(input("How many guesses do I get? "))

guess_number_game()

# Computer wins:
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 7
# My guess is 50. Is it higher, lower, or the same?
# higher
# My guess is 75. Is it higher, lower, or the same?
# lower
# My guess is 62. Is it higher, lower, or the same?
# lower
# My guess is 56. Is it higher, lower, or the same?
# same
# Too easy!
# Thanks for playing!
# I win:
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 3
# My guess is 50. Is it higher, lower, or the same?
# higher
# My guess is 75. Is it higher, lower, or the same?
# higher
# My guess is 88. Is it higher, lower, or the same?
# higher
# I give up. What was the answer?
# Enter your number: 100
# Well Played! I will win next time
# Thanks for playing!
