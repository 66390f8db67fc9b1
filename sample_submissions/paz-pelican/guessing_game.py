# NAME: Paz Pelican
# COMPUTING ID: pp1yn@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): I only used the course materials on Canvas

# ---------- everything the computer can say ----------
TITLE = "PA04: Guessing Game"
INTRO = "Think of a number between 1 and 100, and I will try to guess it!"
ASK_LIMIT = "How many guesses do I get? "
ASK_HINT = "My guess is {0}. Is it higher, lower, or the same? "
BRAG = "Too easy!"
FORGIVE = "It’s okay! Let’s play again sometime!"
CONFUSED = "It’s alright, to err is to a human and not a computer!"
CAUGHT = "Oops, it seems like you made a mistake"
DEFEAT = "I give up. What was the answer?"
REMATCH = "Well Played! I will win next time"
GOODBYE = "Thanks for playing!"


# ---------- the game ----------
def guess_number_game():
    print(TITLE, INTRO, sep="\n")
    closing = None
    attempts = 0
    while closing is None:
        if attempts == 0:  # first turn of a game
            lower_bound = 1
            upper_bound = 100
            max_attempts = int(input(ASK_LIMIT))

        # people like small numbers so I lean low
        hunch = lower_bound + (upper_bound - lower_bound) // 3
        hint = input(ASK_HINT.format(hunch)).strip().lower()
        attempts += 1

        if hint == "higher":
            lower_bound = hunch + 1
        elif hint == "lower":
            upper_bound = hunch - 1
        elif hint == "same":
            closing = BRAG
            continue
        elif hint == "sorry, i gave the wrong instructions":
            closing = FORGIVE
            continue
        else:
            print(CONFUSED)
            attempts = 0
            continue

        if attempts >= max_attempts:
            print(DEFEAT)
            input("Enter your number: ")
            closing = REMATCH
        elif lower_bound > upper_bound:
            closing = CAUGHT
    print(closing)
    print(GOODBYE)


guess_number_game()

# ---------- test runs ----------
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 5
# My guess is 34. Is it higher, lower, or the same? lower
# My guess is 11. Is it higher, lower, or the same? higher
# My guess is 19. Is it higher, lower, or the same? lower
# My guess is 14. Is it higher, lower, or the same? lower
# My guess is 12. Is it higher, lower, or the same? same
# Too easy!
# Thanks for playing!
# -------------------------------
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 1
# My guess is 34. Is it higher, lower, or the same? higher
# I give up. What was the answer?
# Enter your number: 70
# Well Played! I will win next time
# Thanks for playing!
