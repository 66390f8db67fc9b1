# NAME: Suki Salamander
# COMPUTING ID: ss8fo@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): geeksforgeeks.org/clear-screen-python

import os

def guess_number_game():
    os.system("clear")   # tidy up the terminal first
    print("=" * 40)
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    print("=" * 40)
    input("Press Enter to start...")

    min_number = 1
    max_number = 100
    attempt_count = 0
    attempt_max = int(input("How many guesses do I get? "))
    outcome = "playing"

    while outcome == "playing":
        if attempt_count == attempt_max:
            outcome = "lost"
        elif min_number > max_number:
            outcome = "impossible"
        else:
            # go half of the way from min to max
            gap = max_number - min_number
            estimate = min_number + gap // 2
            attempt_count += 1
            print(f"\nMy guess is {estimate}. Is it higher, lower, or the same?")
            feedback = input("Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': ").strip().lower()
            if feedback == "higher":
                min_number = estimate + 1
            elif feedback == "lower":
                max_number = estimate - 1
            elif feedback == "same":
                outcome = "won"
            elif feedback == "sorry, i gave the wrong instructions":
                outcome = "stopped"
            else:
                print("It’s alright, to err is to a human and not a computer!")
                attempt_count = 0
                min_number = 1
                max_number = 100
                attempt_max = int(input("How many guesses do I get? "))

    # one message for each outcome
    if outcome == "won":
        print("Too easy!")
    if outcome == "stopped":
        print("It’s okay! Let’s play again sometime!")
    if outcome == "impossible":
        print("Oops, it seems like you made a mistake")
    if outcome == "lost":
        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")
    print("\nThanks for playing!")

if __name__ == "__main__":
    guess_number_game()

"""
*** Sample output ***
========================================
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
========================================
Press Enter to start...
How many guesses do I get? 3

My guess is 50. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher

My guess is 75. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher

My guess is 88. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': same
Too easy!

Thanks for playing!
"""
