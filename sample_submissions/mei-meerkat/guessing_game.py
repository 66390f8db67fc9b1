# NAME: Mei Meerkat
# COMPUTING ID: mm3gp@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): Course textbook, section on loops

def prompt_limit():
    limit_text = input("How many guesses do I get? ")
    limit = int(limit_text)
    return limit

def guess_number_game():
    title = "PA04: Guessing Game"
    rules = "Think of a number between 1 and 100, and I will try to guess it!"
    print(title)
    print(rules)

    limit = prompt_limit()
    floor, ceiling, attempts = 1, 100, 0

    while True:
        # name the two ways to get stuck
        no_numbers = floor > ceiling
        no_attempts = attempts >= limit
        if no_numbers or no_attempts:
            if no_attempts:
                print("I give up. What was the answer?")
                input("Enter your number: ")
                print("Well Played! I will win next time")
            else:
                print("Oops, it seems like you made a mistake")
            break

        center = (floor + ceiling) // 2
         attempts += 1
        sentence = f"My guess is {center}. Is it higher, lower, or the same? "
        decision = input(sentence).strip().lower()

        # act on the decision
        if decision == "same":
            print("Too easy!")
            break
        elif decision == "higher":
            floor = center + 1
        elif decision == "lower":
            ceiling = center - 1
        elif decision == "sorry, i gave the wrong instructions":
            print("It’s okay! Let’s play again sometime!")
            break
        else:
            print("It’s alright, to err is to a human and not a computer!")
            limit = prompt_limit()
            floor, ceiling, attempts = 1, 100, 0

    print("Thanks for playing!")

guess_number_game()

"""
Output of program:

PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 4
My guess is 50. Is it higher, lower, or the same? lower
My guess is 25. Is it higher, lower, or the same? higher
My guess is 37. Is it higher, lower, or the same? higher
My guess is 43. Is it higher, lower, or the same? same
Too easy!
Thanks for playing!
"""
