# NAME: Nia Newt
# COMPUTING ID: nn2vb@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): Lecture slides, Lab 6


def average(first, second):
    """Whole-number average of two values."""
    return int((first + second) / 2)


def narrow(low_end, high_end, guess, hint):
    """Returns the new pair of bounds after a hint."""
    if hint == "higher":
        return guess + 1, high_end
    return low_end, guess


def guess_number_game():
    """Plays the guessing game with the user."""
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    guess_limit = int(input("How many guesses do I get? "))
    low_end, high_end = 1, 100
    guesses_made = 0

    while True:
        guess = average(low_end, high_end)
        hint = input(f"My guess is {guess}. Is it higher, lower, or the same?\n").strip().lower()
        guesses_made += 1

        if hint in ["higher", "lower"]:
            low_end, high_end = narrow(low_end, high_end, guess, hint)
        elif hint == "same":
            print("Too easy!")
            break
        elif hint == "sorry, i gave the wrong instructions":
            print("It’s okay! Let’s play again sometime!")
            break
        else:
            # Unknown hint: begin again from nothing.
            print("It’s alright, to err is to a human and not a computer!")
            guess_limit = int(input("How many guesses do I get? "))
            low_end, high_end = 1, 100
            guesses_made = 0

        # Stop if the range is empty or the guesses are gone.
        if not low_end <= high_end:
            print("Oops, it seems like you made a mistake")
            break
        if guesses_made == guess_limit:
            print("I give up. What was the answer?")
            input("Enter your number: ")
            print("Well Played! I will win next time")
            break

    print("Thanks for playing!")


guess_number_game()

"""
Run A
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 5
My guess is 50. Is it higher, lower, or the same?
higher
My guess is 75. Is it higher, lower, or the same?
same
Too easy!
Thanks for playing!

Run B
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 2
My guess is 50. Is it higher, lower, or the same?
lower
My guess is 25. Is it higher, lower, or the same?
higher
I give up. What was the answer?
Enter your number: 33
Well Played! I will win next time
Thanks for playing!
"""
