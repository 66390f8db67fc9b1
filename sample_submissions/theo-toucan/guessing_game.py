#NAME: Theo Toucan
#COMPUTING ID: tt2ra@example.edu
#PA NUMBER and NAME: PA04 Guessing Game
#Resources used (if applicable): I did not use any outside resources.
from random import choice

def guess_number_game():
    print('PA04: Guessing Game')
    print('Think of a number between 1 and 100, and I will try to guess it!')
    smallest = 1
    biggest = 100
    tries = 0
    total_tries = int(input('How many guesses do I get? '))
    finished = False #turns True when any ending happens
    while not finished:
        number = choice(range(smallest, biggest + 1))
        print('My guess is ' + str(number) + '. Is it higher, lower, or the same?')
        hint = input().lower().strip()
        tries = tries + 1
        if hint == 'higher' or hint == 'lower':
            #move one side in
            if hint == 'higher':
                smallest = number + 1
            else:
                biggest = number - 1
            #see if we can keep going
            if biggest < smallest:
                print('Oops, it seems like you made a mistake')
                finished = True
            elif tries == total_tries:
                print('I give up. What was the answer?')
                input('Enter your number: ')
                print('Well Played! I will win next time')
                finished = True
        elif hint == 'same':
            print('Too easy!')
            finished = True
        elif hint == 'sorry, i gave the wrong instructions':
            print("It's okay! Let's play again sometime!")
            finished = True
        else:
            print("It's alright, to err is to a human and not a computer!")
            guess_number_game() #a brand new game, it says its own thanks
            return
    print('Thanks for playing!')

'''
I ran guess_number_game() in the console:
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 3
My guess is 15. Is it higher, lower, or the same?
higher
My guess is 68. Is it higher, lower, or the same?
what
It's alright, to err is to a human and not a computer!
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 3
My guess is 36. Is it higher, lower, or the same?
lower
My guess is 30. Is it higher, lower, or the same?
lower
My guess is 16. Is it higher, lower, or the same?
higher
I give up. What was the answer?
Enter your number: 18
Well Played! I will win next time
Thanks for playing!
'''
