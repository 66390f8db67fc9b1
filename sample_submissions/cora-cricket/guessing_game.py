# NAME: Cora Cricket
# COMPUTING ID: cc8su@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): No outside sources were consulted.


def classify(raw_text):
    """
    Turn what the player typed into a one-letter code.

    :param raw_text: the player's answer
    :return: H, L, S, Q (quit) or X (invalid)
    """
    codes = {
        "higher": "H",
        "lower": "L",
        "same": "S",
        "sorry, i gave the wrong instructions": "Q",
    }
    return codes.get(raw_text.strip().lower(), "X")


def guess_number_game():
    """
    Play one session of the guessing game.

    :return: None
    """
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    current_attempts = 0
    lowest_possible, highest_possible = 1, 100
    allowed_attempts = int(input("How many guesses do I get? "))
    code = None

    while current_attempts < allowed_attempts:
        midpoint = (lowest_possible + highest_possible) // 2
        print(f"My guess is {midpoint}. Is it higher, lower, or the same?")
        code = classify(input("Your response: "))

        if code == "X":
            print("It's alright, to err is to a human and not a computer!")
            lowest_possible, highest_possible = 1, 100
            allowed_attempts = int(input("How many guesses do I get? "))
            continue

        # A real answer uses up an attempt.
        current_attempts += 1
        if code == "H":
            lowest_possible = midpoint + 1
        if code == "L":
            highest_possible = midpoint - 1
        if code in "SQ" or lowest_possible > highest_possible:
            break

    # Report the ending.
    if code == "S":
        print("Too easy!")
    elif code == "Q":
        print("It's okay! Let's play again sometime!")
    elif lowest_possible > highest_possible:
        print("Oops, it seems like you made a mistake")
    else:
        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")
    print("Thanks for playing!")


if __name__ == "__main__":
    guess_number_game()

# Scenario: invalid response, then a win.
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 4
# My guess is 50. Is it higher, lower, or the same?
# Your response: maybe
# It's alright, to err is to a human and not a computer!
# How many guesses do I get? 4
# My guess is 50. Is it higher, lower, or the same?
# Your response: lower
# My guess is 25. Is it higher, lower, or the same?
# Your response: higher
# My guess is 37. Is it higher, lower, or the same?
# Your response: same
# Too easy!
# Thanks for playing!
