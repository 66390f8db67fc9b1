# NAME: Ned Narwhal
# COMPUTING ID: nn4iy@example.edu
# PA NUMBER and NAME: pa04 - guessing game
# Resources used (if applicable): youtube video "python while loops for beginners"
from random import *

def guess_number_game():
  print("PA04: Guessing Game")
  print("Think of a number between 1 and 100, and I will try to guess it!")
  minimum=1
  maximum=100
  guess_num=0
  lives=int(input("How many guesses do I get? "))
  while 1:
    guess=randint(minimum,maximum) #random is more fun
    ans=input(f"My guess is {guess}. Is it higher, lower, or the same? ").lower().strip()
    if ans=="higher": minimum=guess+1
    elif ans=="lower": maximum=guess-1
    elif ans=="same":
      print("Too easy!")
      break
    elif ans=="sorry, i gave the wrong instructions":
      print("It's okay! Let's play again sometime!")
      break
    else:
      #they typed something weird
      print("It's alright, to err is to a human and not a computer!")
      minimum=1
      guess_num=0
      lives=int(input("How many guesses do I get? "))
      continue
    guess_num+=1
    #still have lives and still have numbers so keep going
    if guess_num<lives and minimum<=maximum: continue
    if minimum>maximum:
      print("Oops, it seems like you made a mistake")
    else:
      print("I give up. What was the answer?")
      input("Enter your number: ")
      print("Well Played! I will win next time")
    break
  print("Thanks for playing!")

guess_number_game()

#heres a game i played
#PA04: Guessing Game
#Think of a number between 1 and 100, and I will try to guess it!
#How many guesses do I get? 4
#My guess is 82. Is it higher, lower, or the same? lower
#My guess is 15. Is it higher, lower, or the same? higher
#My guess is 19. Is it higher, lower, or the same? higher
#My guess is 35. Is it higher, lower, or the same? higher
#I give up. What was the answer?
#Enter your number: 36
#Well Played! I will win next time
#Thanks for playing!
