# NAME: Xena Xerus
# COMPUTING ID: xx2mf@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): automatetheboringstuff.com, chapter 2

def search(max_guesses):
    # Returns a word describing how the search went.
    start, end = 1, 100
    for _ in range(max_guesses):
        pivot = (start + end) // 2
        print('My guess is ' + str(pivot) + '. Is it higher, lower, or the same?')
        comparison = input().strip().lower()
        if comparison == 'higher':
            start = pivot + 1
        elif comparison == 'lower':
            end = pivot - 1
        elif comparison == 'same':
            return 'found'
        elif comparison == 'sorry, i gave the wrong instructions':
            return 'cancelled'
        else:
            return 'invalid'
        if start > end:
            return 'conflict'
    return 'missed'


def guess_number_game():
    print('PA04: Guessing Game')
    print('Think of a number between 1 and 100, and I will try to guess it!')
    print('How many guesses do I get?')
    max_guesses = int(input())

    report = search(max_guesses)
    while report == 'invalid':  # Try again from the beginning.
        print('It\'s alright, to err is to a human and not a computer!')
        report = search(max_guesses)

    if report == 'missed':
        print('I give up. What was the answer?')
        input('Enter your number: ')

    # Look up the last thing to say.
    print({'found': 'Too easy!',
           'cancelled': 'It\'s okay! Let\'s play again sometime!',
           'conflict': 'Oops, it seems like you made a mistake',
           'missed': 'Well Played! I will win next time'}[report])
    print('Thanks for playing!')


guess_number_game()

# Output (thinking of 87):
# PA04: Guessing Game
# Think of a number between 1 and 100, and I will try to guess it!
# How many guesses do I get?
# 6
# My guess is 50. Is it higher, lower, or the same?
# higher
# My guess is 75. Is it higher, lower, or the same?
# higher
# My guess is 88. Is it higher, lower, or the same?
# lower
# My guess is 81. Is it higher, lower, or the same?
# higher
# My guess is 84. Is it higher, lower, or the same?
# higher
# My guess is 86. Is it higher, lower, or the same?
# higher
# I give up. What was the answer?
# Enter your number: 87
# Well Played! I will win next time
# Thanks for playing!
