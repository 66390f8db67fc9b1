# NAME: Hugo Heron
# COMPUTING ID: hh2jl@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): Stack Overflow post about printing text slowly, TA office hours

from time import sleep

def type_out(sentence, ending="\n"):
    '''prints like an old typewriter'''
    for letter in sentence:
        print(letter, end="", flush=True)
        sleep(0.01)
    print(end=ending, flush=True)

def get_limit():
    '''asks how many turns the computer has'''
    type_out("How many guesses do I get?", " ")
    return int(input())

def guess_number_game():
    type_out("PA04: Guessing Game")
    type_out("Think of a number between 1 and 100, and I will try to guess it!")
    limit = get_limit()
    bounds = [1, 100]   # [lower, upper]
    history = []        # every guess so far

    while True:
        half_way = sum(bounds) // 2
        history.append(half_way)
        type_out(f"My guess is {half_way}. Is it higher, lower, or the same?")
        typed = input().strip().lower()

        if typed == "sorry, i gave the wrong instructions":
            type_out("It's okay! Let's play again sometime!")
            break
        elif typed == "same":
            type_out("Too easy!")
            break
        elif typed == "higher":
            bounds[0] = half_way + 1
        elif typed == "lower":
            bounds[1] = half_way - 1
        else:
            type_out("It's alright, to err is to a human and not a computer!")
            limit = get_limit()
            bounds = [1, 100]
            history = []
            continue

        # can the game go another round?
        if bounds[0] > bounds[1]:
            type_out("Oops, it seems like you made a mistake")
            break
        elif len(history) >= limit:
            type_out("I give up. What was the answer?")
            type_out("Enter your number:", " ")
            input()
            type_out("Well Played! I will win next time")
            break

    type_out("Thanks for playing!")

guess_number_game()

# Here is what it looks like when it's done typing:
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 7
# My guess is 50. Is it higher, lower, or the same?
# lower
# My guess is 25. Is it higher, lower, or the same?
# higher
# My guess is 37. Is it higher, lower, or the same?
# lower
# My guess is 31. Is it higher, lower, or the same?
# same
# Too easy!
# Thanks for playing!
