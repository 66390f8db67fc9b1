# NAME: Wren Walrus
# COMPUTING ID: ww5bn@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): I did not use any.

def guess_number_game():
    """Let the computer guess a number from 1 to 100."""

    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100 and I will try to guess it!")

    last_answer = "new"
    while last_answer != "same":

        # Anything that was not a hint means a new game is needed.
        if last_answer != "higher" and last_answer != "lower":
            if last_answer != "new":
                print("It's alright, to err is to a human and not a computer!")
            opportunities = int(input("How many guesses do I get? "))
            least_value = 1
            greatest_value = 100
            attempts = 0

        if greatest_value < least_value:
            print("Oops, it seems like you made a mistake.")
            break

        if attempts == opportunities:
            print("I give up. What was the answer?")
            input("Enter your number: ")
            print("Well Played! I will win next time.")
            break

        # Offer the middle value.
        offer = (least_value + greatest_value) // 2
        attempts = attempts + 1
        print(f"My guess is {offer}. Is it higher, lower or the same?")
        last_answer = input("Response: ").strip().lower()

        if last_answer == "same":
            print("Too easy!")
        elif last_answer == "higher":
            least_value = offer + 1
        elif last_answer == "lower":
            greatest_value = offer - 1
        elif last_answer == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!")
            break
        else:
            last_answer = "invalid"

    print("Thanks for playing!")


guess_number_game()

# A sample of the output follows.
# PA04: Guessing Game
# Think of a number between 1 and 100 and I will try to guess it!
# How many guesses do I get? 2
# My guess is 50. Is it higher, lower or the same?
# Response: higher
# My guess is 75. Is it higher, lower or the same?
# Response: lower
# I give up. What was the answer?
# Enter your number: 60
# Well Played! I will win next time.
# Thanks for playing!
