# NAME: Kira Kiwi
# COMPUTING ID: kk4ub@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): Think Python (Downey), chapter on iteration

import sys

def ask(question):
    # show a question then read one line from the keyboard
    print(question, flush=True)
    return sys.stdin.readline().strip().lower()

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    least = 1
    most = 100
    guesses_left = int(ask("How many guesses do I get?"))
    line = ""

    # count down from the top until something stops us
    while guesses_left > 0 and least <= most and line not in ("same", "sorry, i gave the wrong instructions"):
        current = most
        line = ask(f"My guess is {current}. Is it higher, lower, or the same?")
        guesses_left -= 1
        if line == "lower":
            most = current - 1
        elif line == "higher":
            least = current + 1
        elif line != "same" and line != "sorry, i gave the wrong instructions":
            print("It's alright, to err is to a human and not a computer!")
            least = 1
            most = 100
            guesses_left = int(ask("How many guesses do I get?"))

    # work out which thing stopped us
    if line == "same":
        print("Too easy!")
    elif line.startswith("sorry"):
        print("It's okay! Let's play again sometime!")
    elif least > most:
        print("Oops, it seems like you made a mistake")
    else:
        print("I give up. What was the answer?")
        ask("Enter your number: ")
        print("Well Played! I will win next time")
    print("Thanks for playing!")

guess_number_game()

'''OUTPUT
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get?
4
My guess is 100. Is it higher, lower, or the same?
lower
My guess is 99. Is it higher, lower, or the same?
lower
My guess is 98. Is it higher, lower, or the same?
same
Too easy!
Thanks for playing!

PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get?
4
My guess is 100. Is it higher, lower, or the same?
higher
Oops, it seems like you made a mistake
Thanks for playing!
'''
