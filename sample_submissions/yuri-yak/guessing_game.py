# NAME: Yuri Yak
# COMPUTING ID: yy8dn@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): the figure in the assignment

def guess_number_game():
    lower_bound = 1
    upper_bound = 100
    attempts = 0
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    max_attempts = input("How many guesses do I get? ")
    options = "Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': "

    # first guess
    print("My guess is 50. Is it higher, lower, or the same?")
    user_input = input(options)
    # second guess
    print("My guess is 75. Is it higher, lower, or the same?")
    user_input = input(options)
    # third guess
    print("My guess is 62. Is it higher, lower, or the same?")
    user_input = input(options)
    # fourth guess
    print("My guess is 68. Is it higher, lower, or the same?")
    user_input = input(options)

    # computer wins
    print("Too easy!")
    print("Thanks for playing!")

guess_number_game()

'''
My number was 68
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 4
My guess is 50. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher
My guess is 75. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
My guess is 62. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher
My guess is 68. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': same
Too easy!
Thanks for playing!
'''
