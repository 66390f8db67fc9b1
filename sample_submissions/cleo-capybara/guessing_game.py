# NAME: Cleo Capybara
# COMPUTING ID: cc2ho@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): nothing outside of class

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")

    guesses = []  # I keep all the guesses so I can count them
    small = 1
    big = 100
    amount = int(input("How many guesses do I get? "))
    done = 0

    while done == 0 and len(guesses) < amount:
        guesses.append((small + big) // 2)
        print(f"My guess is {guesses[-1]}. Is it higher, lower, or the same?")
        user_word = input("Enter here: ").strip().lower()

        if user_word == "same":
            print("To easy!")
            done = 1
        elif user_word == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
            done = 1
        # can't go past the edge of what is left
        elif (user_word == "higher" and guesses[-1] == big) or (user_word == "lower" and guesses[-1] == small):
            print("Oops, it seems like you made a misteak")
            done = 1
        elif user_word == "higher":
            small = guesses[-1] + 1
        elif user_word == "lower":
            big = guesses[-1] - 1
        else:
            print("It's alright, to err is to a human and not a computer!")
            guesses.clear()
            small = 1
            big = 100
            amount = int(input("How many guesses do I get? "))

    # never got it
    if done == 0:
        print("I give up. What was the answer?")
        input("Enter your number: ")
        print("Well Played! I will win next time")
    print("Thanks for playing!")

guess_number_game()

# what it printed:
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 4
# My guess is 50. Is it higher, lower, or the same?
# Enter here: lower
# My guess is 25. Is it higher, lower, or the same?
# Enter here: lower
# My guess is 12. Is it higher, lower, or the same?
# Enter here: same
# To easy!
# Thanks for playing!
