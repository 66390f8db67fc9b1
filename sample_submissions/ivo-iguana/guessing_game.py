# NAME: Ivo Iguana
# COMPUTING ID: ii3om@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): -none-

def guess_number_game():
    banner = ["PA04: Guessing Game",
              "Think of a number between 1 and 100, and I will try to guess it!"]
    print("\n".join(banner))

    lower_b, upper_b = 1, 100
    shots = int(input("How many guesses do I get? "))
    fired = 0

    while fired < shots:
        fired += 1
        aim = (lower_b + upper_b) // 2      # aim for the center
        print("My guess is ", aim, ". Is it higher, lower, or the same?", sep="")
        spotter = input(": ").strip().lower()

        # adjust and fire again
        if spotter == "lower":
            upper_b = aim - 1
            continue
        elif spotter == "higher":
            lower_b = aim + 1
            continue

        # hit, or called off
        if spotter == "same":
            print("Too easy!", "Thanks for playing!", sep="\n")
            return
        elif spotter == "sorry, i gave the wrong instructions":
            print("It's okay! Let's play again sometime!", "Thanks for playing!", sep="\n")
            return

        # couldn't read the answer
        print("It's alright, to err is to a human and not a computer!")
        lower_b, upper_b = 1, 100
        shots = int(input("How many guesses do I get? "))
        fired = 0

    print("I give up. What was the answer?")
    input("Enter your number: ")
    print("Well Played! I will win next time", "Thanks for playing!", sep="\n")


guess_number_game()

'''
run #1
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 7
My guess is 50. Is it higher, lower, or the same?
: higher
My guess is 75. Is it higher, lower, or the same?
: higher
My guess is 88. Is it higher, lower, or the same?
: lower
My guess is 81. Is it higher, lower, or the same?
: same
Too easy!
Thanks for playing!

run #2
PA04: Guessing Game
Think of a number between 1 and 100, and I will try to guess it!
How many guesses do I get? 2
My guess is 50. Is it higher, lower, or the same?
: lower
My guess is 25. Is it higher, lower, or the same?
: lower
I give up. What was the answer?
Enter your number: 5
Well Played! I will win next time
Thanks for playing!
'''
