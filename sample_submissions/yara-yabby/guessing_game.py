# NAME: Yara Yabby
# COMPUTING ID: yy2ef@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): Python Crash Course by Eric Matthes, ch. 7

import random
import sys

def finish(*lines):
    """Print any last lines, thank the player and stop."""
    for line in lines:
        print(line)
    print('Thanks for playing!')
    sys.exit()

def guess_number_game():
    """Guess the player's secret number."""
    print('PA04: Guessing Game')
    print('Think of a number between 1 and 100, and I will try to guess it!')

    while True:
        options = range(1, 101)
        permitted = int(input('How many guesses do I get? '))

        for attempt in range(1, permitted):
            candidate = random.choice(options)
            prompt = f'My guess is {candidate}. '
            prompt += 'Is it higher, lower, or the same? '
            message = input(prompt).strip().lower()

            if message == 'same':
                finish('Too easy!')
            elif message == 'sorry, i gave the wrong instructions':
                finish("It's okay! Let's play again sometime!")
            elif message == 'higher':
                options = range(candidate + 1, options.stop)
            elif message == 'lower':
                options = range(options.start, candidate)
            else:
                print("It's alright, to err is to a human and not a computer!")
                break  # Go back to the first question.

            # An empty range means the hints can't all be true.
            if not options:
                finish('Oops, it seems like you made a mistake')
        else:
            print('I give up. What was the answer?')
            input('Enter your number: ')
            finish('Well Played! I will win next time')

guess_number_game()

# Sample output:
#     PA04: Guessing Game
#     Think of a number between 1 and 100, and I will try to guess it!
#     How many guesses do I get? 12
#     My guess is 61. Is it higher, lower, or the same? lower
#     My guess is 20. Is it higher, lower, or the same? higher
#     My guess is 53. Is it higher, lower, or the same? lower
#     My guess is 42. Is it higher, lower, or the same? higher
#     My guess is 46. Is it higher, lower, or the same? lower
#     My guess is 44. Is it higher, lower, or the same? same
#     Too easy!
#     Thanks for playing!
