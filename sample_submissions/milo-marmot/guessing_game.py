# NAME: Milo Marmot
# COMPUTING ID: mm5xo@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): I didn't use any resources.

def guess_number_game():
    """
    The user thinks of a number and the computer hunts for it by
    splitting the range in two each time.
    """
    lower_bound = 1
    upper_bound = 100
    attempts = 0
    ended_early = False

    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    max_attempts = int(input("How many guesses do I get? "))

    while attempts <= max_attempts and not ended_early:
        total = lower_bound + upper_bound
        split = total // 2  # middle of the range

        if lower_bound > upper_bound:
            ended_early = True
            print("Oops, it seems like you made a mistake")
            continue

        print(f"My guess is {split}. Is it higher, lower, or the same?")
        choice = input("(higher/lower/same) ").strip().lower()

        if choice == "higher":  # too small
            attempts += 1
            lower_bound = split + 1
        elif choice == "lower":  # too big
            attempts += 1
            upper_bound = split - 1
        elif choice == "same":  # just right
            ended_early = True
            print("Too easy!")
        elif choice == "sorry, i gave the wrong instructions":  # user quits
            ended_early = True
            print("It's okay! Let's play again sometime!")
        else:  # gibberish
            print("It's alright, to err is to a human and not a computer!")
            lower_bound, upper_bound, attempts = 1, 100, 0
            max_attempts = int(input("How many guesses do I get? "))

    if not ended_early:
        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")

    print("Thanks for playing!")


guess_number_game()

# Output from PyCharm:
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 6
# My guess is 50. Is it higher, lower, or the same?
# (higher/lower/same) higher
# My guess is 75. Is it higher, lower, or the same?
# (higher/lower/same) lower
# My guess is 62. Is it higher, lower, or the same?
# (higher/lower/same) higher
# My guess is 68. Is it higher, lower, or the same?
# (higher/lower/same) same
# Too easy!
# Thanks for playing!
#
# Process finished with exit code 0
