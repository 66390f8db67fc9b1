# NAME: Uma Urchin
# COMPUTING ID: uu6lr@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): none used

def guess_number_game():
    print("PA04: Guessing Game")
    print("Think of a number between 1 and 100, and I will try to guess it!")

    running = True
    while running:
        # set up a game
        quota = int(input("How many guesses do I get? "))
        lower_edge = 1
        upper_edge = 100
        spent = 0
        bad_input = False

        # play it
        while spent < quota and not bad_input:
            prediction = (upper_edge + lower_edge + 1) // 2
            print("My guess is " + f"{prediction}" + ". Is it higher, lower, or the same?")
            signal = input("Enter higher, lower, or same: ").strip().lower()
            if signal == "same":
                print("Too easy!")
                break
            if signal == "sorry, i gave the wrong instructions":
                print("It's okay! Let's play again sometime!")
                break
            bad_input = signal != "higher" and signal != "lower"
            if signal == "higher":
                lower_edge = prediction + 1
            if signal == "lower":
                upper_edge = prediction - 1
            if lower_edge > upper_edge:
                print("Oops, it seems like you made a mistake")
                break
            spent += 1

        # finish it
        if bad_input:
            print("It's alright, to err is to a human and not a computer!")
            continue
        if spent == quota:
            print("I give up. What was the answer?")
            input("Enter your number: ")
            print("Well Played! I will win next time")
        print("Thanks for playing!")
        runing = False

guess_number_game()

# Output
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get? 3
# My guess is 51. Is it higher, lower, or the same?
# Enter higher, lower, or same: higher
# My guess is 76. Is it higher, lower, or the same?
# Enter higher, lower, or same: same
# Too easy!
# Thanks for playing!
