import random

NUM_DIGITS = 3
MAX_GUESSES = 20


def getSecretNum():
    numbers = list('0123456789')
    random.shuffle(numbers)
    secretNum = ''
    for i in range(NUM_DIGITS):
        secretNum += numbers[i]
    return secretNum


def getClues(guess, secretNum):
    clues = []
    for i in range(len(guess)):
        if guess[i] == secretNum[i]:
            clues.append('Fermi')
        elif guess[i] in secretNum:
            clues.append('Pico')
    if len(clues) == 0:
        return 'Bagels'
    clues.sort()
    return ' '.join(clues)


def main():
    print("""Welcome to Bagels!
When I say:    That means:
  Pico         One digit is correct but in the wrong position.
  Fermi        One digit is correct and in the right position.
  Bagels       No digit is correct.
For example, if the secret was 248 and you typed 843, I would say Fermi Pico.
""")
    while True:
        secretNum = getSecretNum()
        print('I am thinking of a number with three different digits.')
        print('You have {} guesses to get it.'.format(MAX_GUESSES))
        numGuesses = 1
        while numGuesses <= MAX_GUESSES:
            guess = input('Enter your guess: ')
            if len(guess) != 3 or not guess.isdecimal() or len(set(guess)) != 3:
                print('That is not three different digits.')
                continue
            if guess == secretNum:
                print('You got it! Turns used: {}'.format(numGuesses))
                break
            print(getClues(guess, secretNum))
            numGuesses += 1
        else:
            print('Out of turns. The number was {}.'.format(secretNum))
        if not input('Play again? (yes/no) ').lower().startswith('y'):
            break
    print('Thanks for playing!')


if __name__ == '__main__':
    main()
