# NAME: Bram Beaver
# COMPUTING ID: bb8yq@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): N/A

from statistics import median_low

def guess_number_game():
    ### Introduction
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")

    ### Initial conditions
    n_max = int(input("How many guesses do I get? "))
    n_used = 0
    bound_lo = 1
    bound_hi = 100

    ### Iterate
    while n_used < n_max and bound_lo <= bound_hi:
        trial = median_low(range(bound_lo, bound_hi + 1))
        reading = input("My guess is %i. Is it higher, lower, or the same?  " % trial).strip().lower()
        if reading == "same":
            break
            print("Too easy!")
        elif reading == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
            break
        elif reading not in {"higher", "lower"}:
            print("It's alright, to err is to a human and not a computer!")
            n_max = int(input("How many guesses do I get? "))
            n_used, bound_lo, bound_hi = 0, 1, 100
        else:
            n_used += 1
            bound_lo = trial + 1 if reading == "higher" else bound_lo
            bound_hi = trial - 1 if reading == "lower" else bound_hi

    ### Failure modes
    if bound_lo > bound_hi:
        print("Oops, it seems like you made a mistake")
    elif n_used == n_max:
        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")

    print("Thanks for playing!")

guess_number_game()

### Results
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 3
# My guess is 50. Is it higher, lower, or the same?  lower
# My guess is 25. Is it higher, lower, or the same?  lower
# My guess is 12. Is it higher, lower, or the same?  lower
# I give up. What was the answer?
# Enter your number: 7
# Well Played! I will win next time
# Thanks for playing!
