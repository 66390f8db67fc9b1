# NAME: Omar Otter
# COMPUTING ID: oo9hs@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): Python docs for secrets and sys (docs.python.org/3/library)

import secrets
import sys


def new_game() -> dict:
    """Ask for the limit and build a fresh set of values."""
    limit = int(input("How many guesses do I get? "))
    return {"lower": 1, "upper": 100, "attempts": 0, "limit": limit}


def next_guess(game: dict) -> int:
    """Any number that is still possible."""
    return game["lower"] + secrets.randbelow(game["upper"] - game["lower"] + 1)


def guess_number_game():
    """The computer tries to find the player's number."""
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    game = new_game()

    while game["attempts"] < game["limit"]:
        if game["lower"] > game["upper"]:
            print("Oops, it seems like you made a mistake")
            sys.exit()

        guess = next_guess(game)
        game["attempts"] += 1
        print("My guess is %d. Is it higher, lower, or the same?" % guess)

        # casefold so capitals never matter
        match input("higher / lower / same: ").strip().casefold():
            case "higher":
                game["lower"] = guess + 1
            case "lower":
                game["upper"] = guess - 1
            case "same":
                print("Too easy!\nThanks for playing!")
                sys.exit(0)
            case "sorry, i gave the wrong instructions":
                print("It's okay! Let's play again sometime!\nThanks for playing!")
                sys.exit(0)
            case _:
                print("It's alright, to err is to a human and not a computer!")
                game = new_game()

    # the loop ran out, so the player wins
    print("I give up. What was the answer?")
    input("Enter your number: ")
    print("Well Played! I will win next time\nThanks for playing!")


if __name__ == '__main__':
    guess_number_game()

# Example session
# ===============
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 10
# My guess is 91. Is it higher, lower, or the same?
# higher / lower / same: lower
# My guess is 50. Is it higher, lower, or the same?
# higher / lower / same: lower
# My guess is 49. Is it higher, lower, or the same?
# higher / lower / same: lower
# My guess is 3. Is it higher, lower, or the same?
# higher / lower / same: higher
# My guess is 17. Is it higher, lower, or the same?
# higher / lower / same: higher
# My guess is 36. Is it higher, lower, or the same?
# higher / lower / same: lower
# My guess is 25. Is it higher, lower, or the same?
# higher / lower / same: lower
# My guess is 19. Is it higher, lower, or the same?
# higher / lower / same: higher
# My guess is 21. Is it higher, lower, or the same?
# higher / lower / same: higher
# My guess is 22. Is it higher, lower, or the same?
# higher / lower / same: higher
# I give up. What was the answer?
# Enter your number: 23
# Well Played! I will win next time
# Thanks for playing!
