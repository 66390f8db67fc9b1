import random
random.seed()

colors = ['red', 'green', 'blue', 'yellow', 'purple', 'orange']
code = []
for i in range(4):
    code.append(colors[random.randint(0, 5)])

rounds = 0
while rounds == 0:
    print('Choose a difficulty (easy, medium, hard):')
    d = input()
    if d == 'easy':
        rounds = 12
    elif d == 'medium':
        rounds = 10
    elif d == 'hard':
        rounds = 8
    else:
        print('That is not a difficulty.')
print('You have', rounds, 'rounds.')

win = False
while rounds > 0 and not win:
    print('Enter four colours:')
    guess = input().split()
    good = True
    if len(guess) != 4:
        good = False
    for word in guess:
        if word not in colors:
            good = False
    if good == False:
        print('That is not a valid guess.')
    else:
        rounds = rounds - 1
        pegs = ['-', '-', '-', '-']
        left = []
        for i in range(4):
            if guess[i] == code[i]:
                pegs[i] = 'black'
            else:
                left.append(code[i])
        for i in range(4):
            if pegs[i] != 'black' and guess[i] in left:
                pegs[i] = 'white'
                left.remove(guess[i])
        print('Feedback:', pegs)
        if guess == code:
            win = True

if win:
    print('You cracked the code!')
else:
    print('Out of rounds. The code was:', code)
