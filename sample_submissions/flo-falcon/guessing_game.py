# NAME: Flo Falcon
# COMPUTING ID: ff1mj@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): no resources

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    attempts = None  # None means we still have to ask how many
    while True:
        if attempts is None:
            allowed_guesses = int(input("How many guesses do I get? "))
            attempts, low_side, high_side = 0, 1, 100
        elif low_side > high_side:
            print("Oops, it seems like you made a mistake")
            break
        elif attempts < allowed_guesses:
            # jump by tens first, then go one at a time
            if high_side - low_side >= 10:
                hop = low_side + 9
            else:
                hop = low_side
            attempts += 1
            print(f"My guess is {hop}. Is it higher, lower, or the same?")
            advice = input("- ").strip().lower()
            if advice == "same":
                print("Too easy!")
                break
            if advice == "sorry, i gave the wrong instructions":
                print("It's okay! Let's play again sometime!")
                break
            if advice == "higher":
                low_side = hop + 1
            elif advice == "lower":
                high_side = hop - 1
            else:
                print("It's alright, to err is to a human and not a computer!")
                attempts = None
        else:
            # out of guesses
            print("I give up. What was the answer?")
            input("Enter your number: ")
            print("Well Played! I will win next time")
            break
    print("Thanks for playing!")

guess_number_game()

"""
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 6
My guess is 10. Is it higher, lower, or the same?
- higher
My guess is 20. Is it higher, lower, or the same?
- higher
My guess is 30. Is it higher, lower, or the same?
- lower
My guess is 21. Is it higher, lower, or the same?
- higher
My guess is 22. Is it higher, lower, or the same?
- same
Too easy!
Thanks for playing!
"""
