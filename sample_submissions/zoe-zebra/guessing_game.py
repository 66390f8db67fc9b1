# NAME: Zoe Zebra
# COMPUTING ID: zz1cv@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): w3schools.com/python/ref_random_shuffle.asp

import random

def guess_number_game():
  again = True
  while again:
    again = False
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    budget = int(input("How many guesses do I get? "))
    lower_bound, upper_bound = 1, 100
    attempts = 0

    # like a deck of 100 cards
    deck = list(range(1, 101))
    random.shuffle(deck)

    for card in deck:
      # skip the cards that are already ruled out
      if card < lower_bound or card > upper_bound:
        continue

      attempts += 1
      question = "My guess is " + str(card) + ". Is it higher, lower, or the same?\n"
      verdict = input(question).strip().lower()

      if verdict == "same":
        print("Too easy!")
        break
      elif verdict == "sorry, i gave the wrong instructions":
        print("It's okay! Let's play again sometime!")
        break
      elif verdict == "lower":
        upper_bound = card - 1
      elif verdict == "higher":
        lower_bound = card + 1
      else:
        print("It's alright, to err is to a human and not a computer!")
        again = True  # back to the very top
        break

      if upper_bound < lower_bound:
        print("Oops, it seems like you made a mistake")
        break
      if attempts >= budget:
        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")
        break

  print("Thanks for playing!")

guess_number_game()

# my output:
#   PA04: Guessing Game
#   Think of a number between 1 and 100, and I will try to guess it!
#   How many guesses do I get? 6
#   My guess is 16. Is it higher, lower, or the same?
#   hgiher
#   It's alright, to err is to a human and not a computer!
#   PA04: Guessing Game
#   Think of a number between 1 and 100, and I will try to guess it!
#   How many guesses do I get? 6
#   My guess is 24. Is it higher, lower, or the same?
#   higher
#   My guess is 96. Is it higher, lower, or the same?
#   lower
#   My guess is 44. Is it higher, lower, or the same?
#   higher
#   My guess is 51. Is it higher, lower, or the same?
#   lower
#   My guess is 47. Is it higher, lower, or the same?
#   higher
#   My guess is 48. Is it higher, lower, or the same?
#   higher
#   I give up. What was the answer?
#   Enter your number: 50
#   Well Played! I will win next time
#   Thanks for playing!
