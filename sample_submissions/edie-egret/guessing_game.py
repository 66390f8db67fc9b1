# NAME: e.g I. Lv. Sneks
# COMPUTING ID: e.g. sneks_r_ssssuper@python.edu
# PA NUMBER and NAME: e.g. PA## - Name of the Assignment
# Resources used (if applicable): I used no resources

def hint_for(guess):
    # ask about one guess
    print("My guess is " + str(guess) + ". Is it higher, lower, or the same?")
    return input("Hint please: ").strip().lower()

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    shelf = list(range(1, 101))  # numbers it could still be, in order
    turns_left = int(input("How many guesses do I get? "))

    while shelf and turns_left:
        spot = len(shelf) // 2
        hint = hint_for(shelf[spot])
        if hint == "higher":
            shelf = shelf[spot + 1:]  # everything to the right
        elif hint == "lower":
            shelf = shelf[:spot]  # everything to the left
        elif hint == "same":
            print("Too easy!")
            break
        elif hint == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
            break
        else:
            print("It's alright, to err is to a human and not a computer!")
            shelf = list(range(1, 101))
            turns_left = int(input("How many guesses do I get? ")) + 1  # this turn is free
        turns_left -= 1

    if shelf == []:
        print("Oops, it seems like you made a mistake")
    elif turns_left == 0:
        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")
    print("Thanks for playing!")

guess_number_game()

# Sample output
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 5
# My guess is 51. Is it higher, lower, or the same?
# Hint please: higher
# My guess is 76. Is it higher, lower, or the same?
# Hint please: lower
# My guess is 64. Is it higher, lower, or the same?
# Hint please: same
# Too easy!
# Thanks for playing!
