# NAME: Faye Flamingo
# COMPUTING ID: ff4rz@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): Asked a TA (Tuesday office hours) about return values

def fresh_start():
    # gives the lower bound, upper bound, attempts, and max attempts
    how_many = input("How many guesses do I get? ")
    return 0, 100, 0, int(how_many)

def say_goodbye():
    print("")
    print("Thanks for playing!")

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    print("")
    lower_bound, upper_bound, attempts, max_attempts = fresh_start()

    while attempts != max_attempts:
        # check the player has been honest
        if upper_bound < lower_bound:
            print("Oops, it seems like you made a mistake")
            return say_goodbye()

        halfway = (lower_bound + upper_bound) // 2
        attempts += 1
        print("My guess is", halfway, end="")
        print(". Is it higher, lower, or the same?")
        player_says = input("Enter 'higher', 'lower', 'same', or \
'Sorry, I gave the wrong instructions': ").strip().lower()

        if player_says == "lower":
            upper_bound = halfway - 1
        elif player_says == "higher":
            lower_bound = halfway + 1
        elif player_says == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
            return say_goodbye()
        elif player_says == "same":
            print("Too easy!")
            return say_goodbye()
        else:
            print("It's alright, to err is to a human and not a computer!")
            lower_bound, upper_bound, attempts, max_attempts = fresh_start()

    # the player beat the computer
    print("I give up. What was the answer?")
    input("Enter your number: ")
    print("Well Played! I will win next time")
    say_goodbye()

guess_number_game()

'''
I picked 63
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!

How many guesses do I get? 5
My guess is 50. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher
My guess is 75. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
My guess is 62. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher
My guess is 68. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
My guess is 65. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
I give up. What was the answer?
Enter your number: 63
Well Played! I will win next time

Thanks for playing!
'''
