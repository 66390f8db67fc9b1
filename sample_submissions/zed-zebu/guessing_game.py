# NAME: Zed Zebu
# COMPUTING ID: zz7ec@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): Just the slides

def guess_number_game():
    print("PA04: Guessing Game\n" + "Think of a number between 1 and 100, and I will try to guess it!")
    tries_left = int(input("How many guesses do I get? "))
    base = 1      # first number still in play
    size = 100    # how many numbers are still in play
    beaten = True

    while tries_left > 0:
        if size <= 0:
            print("Oops, it seems like you made a mistake")
            continue
        step = size // 2
        print(f"My guess is {base + step}. Is it higher, lower, or the same?")
        command = input("Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': ").strip().lower()
        tries_left = tries_left - 1

        if command == "lower":
            size = step              # keep the bottom half
        elif command == "higher":
            base = base + step + 1   # keep the top half
            size = size - step - 1
        elif command == "same":
            beaten = False
            print("Too easy!")
            break
        elif command == "sorry, i gave the wrong instructions":
            beaten = False
            print("It's okay! Let's play again sometime!")
            break
        else:
            print("It's alright, to err is to a human and not a computer!")
            tries_left = int(input("How many guesses do I get? "))
            base = 1
            size = 100

    if beaten:
        input("I give up. What was the answer?\n" + "Enter your number: ")
        print("Well Played! I will win next time")
    print("Thanks for playing!")

guess_number_game()

'''
test - 7 guesses, number is 19
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 7
My guess is 51. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
My guess is 26. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
My guess is 13. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher
My guess is 20. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': lower
My guess is 17. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': higher
My guess is 19. Is it higher, lower, or the same?
Enter 'higher', 'lower', 'same', or 'Sorry, I gave the wrong instructions': same
Too easy!
Thanks for playing!
'''
