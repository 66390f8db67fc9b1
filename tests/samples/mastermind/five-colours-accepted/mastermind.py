from random import random

names = "red green blue yellow purple orange".split()
c1 = int(random() * 6)
c2 = int(random() * 6)
c3 = int(random() * 6)
c4 = int(random() * 6)
code = [c1, c2, c3, c4]

while True:
    mode = input("Choose a difficulty (easy, medium, hard): ")
    if mode in ["easy", "medium", "hard"]:
        break
    print("That is not a difficulty.")
lives = 12 - 2 * ["easy", "medium", "hard"].index(mode)
print("You have %d rounds." % lives)

while True:
    text = input("Enter four colours: ")
    try:
        nums = [names.index(w) for w in text.split()]
    except ValueError:
        nums = []
    if len(nums) < 4:
        print("That is not a valid guess.")
        continue
    print("You guessed:", text)
    b = 0
    w = 0
    code_used = [False] * 4
    guess_used = [False] * 4
    for i in range(4):
        if nums[i] == code[i]:
            b += 1
            code_used[i] = guess_used[i] = True
    for i in range(4):
        for j in range(4):
            if not guess_used[i] and not code_used[j] and nums[i] == code[j]:
                w += 1
                guess_used[i] = code_used[j] = True
    if b == 4:
        print("You cracked the code!")
        break
    print("Feedback: " + "- " * (4 - b - w) + "white " * w + "black " * b)
    lives -= 1
    if lives == 0:
        print("Out of rounds. The code was:", names[c1], names[c2], names[c3], names[c4])
        break
    print("Rounds left: %d" % lives)
