# NAME: Abe Alpaca
# COMPUTING ID: aa9gw@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): The input line is from the assignment instructions.

def guess_number_game():
    # Step 1 - opening message
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")
    # Step 2 - three variables
    lower_bound = 1
    upper_bound = 100
    attempts = 0
    # Step 3 - number of guesses
    max_attempts = int(input("How many guesses do I get? "))
    result = 0  # 0 = no ending yet, 1 = ending already printed
    while attempts < max_attempts:
        attempts += 1
        # Step 4 - make a guess
        computer_guess = round((lower_bound + upper_bound) / 2)
        print("My guess is {}. Is it higher, lower, or the same?".format(computer_guess))
        # Step 5 - get the response
        user_input = input("Enter 'higher', 'lower', 'same', or \
'Sorry, I gave the wrong instructions': ").strip().lower()
        if user_input == "same":  # 5a
            print("Too easy!")
            result = 1
        elif user_input == "higher":  # 5b
            lower_bound = computer_guess + 1
        elif user_input == "lower":  # 5c
            upper_bound = computer_guess - 1
        elif user_input == "Sorry, I gave the wrong instructions":  # 5d
            print("It’s okay! Let’s play again sometime!")
            result = 1
        else:  # 5e
            print("It’s alright, to err is to a human and not a computer!")
            lower_bound = 1
            upper_bound = 100
            attempts = 0
            max_attempts = int(input("How many guesses do I get? "))
        # Step 6 - check the bounds
        if lower_bound > upper_bound:
            print("Oops, it seems like you made a mistake")
            result = 1
        if result == 1:
            break
    # Step 7 - admit defeat
    if result == 0:
        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")
    # Step 8
    print("Thanks for playing!")

guess_number_game()

# Step 9 - testing
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 4
# My guess is 50. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher
# My guess is 76. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
# My guess is 63. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher
# My guess is 70. Is it higher, lower, or the same?
# Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher
# I give up. What was the answer?
# Enter your number: 74
# Well Played! I will win next time
# Thanks for playing!
