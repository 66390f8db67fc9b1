import random

options = []
for n in range(1000):
    s = str(n).zfill(3)
    if len(set(s)) == 3:
        options.append(s)

print("*" * 20)
print("Bagels".center(20))
print("*" * 20)

wins = 0
games = 0
playing = True
while playing:
    answer = options[int(random.random() * len(options))]
    games += 1
    print("I am thinking of a number with three different digits.")
    left = 20
    while True:
        guess = input("[Turn " + str(21 - left) + "/20] Enter your guess: ")
        if guess not in options:
            print("That is not three different digits.")
            continue
        left -= 1
        hints = ["Pico" for i in range(3) if guess[i] in answer and guess[i] != answer[i]]
        hints += ["Fermi" for i in range(3) if guess[i] == answer[i]]
        if hints == []:
            hints = ["Bagels"]
        print("Clues: " + ", ".join(hints))
        if guess == answer:
            print("You got it! Turns used: " + str(20 - left))
            wins += 1
            break
        if left == 0:
            print("Out of turns. The number was " + answer + ".")
            break
    print("Score:", wins, "out of", games)
    playing = input("Play again? (yes/no) ") == "yes"
print("Thanks for playing!")
