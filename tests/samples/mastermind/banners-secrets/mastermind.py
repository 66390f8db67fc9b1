import secrets
COLS = ["orange", "purple", "yellow", "blue", "green", "red"]

def banner(text):
    print("-" * len(text))
    print(text)
    print("-" * len(text))

def valid(words):
    for w in words:
        if w not in COLS:
            return False
    return len(words) == 4

def feedback(code, guess):
    code, guess, out = code.copy(), guess.copy(), []
    for i in range(4):
        if code[i] == guess[i]:
            out.append("black")
            code[i], guess[i] = "X", "Y"
    for w in guess:
        if w in code:
            code[code.index(w)] = "X"
            out.append("white")
    return (out + ["-"] * 4)[:4]

code = [COLS[secrets.randbelow(6)] for i in range(4)]
banner("Can you crack the code?  ? ? ? ?")
maximum = None
while maximum is None:
    ans = input("Choose a difficulty (easy, medium, hard): ")
    for name, n in [("easy", 12), ("medium", 10), ("hard", 8)]:
        if ans == name:
            maximum = n
    if maximum is None:
        print("That is not a difficulty.")
banner(f"You have {maximum} rounds.")
now = 1
while now <= maximum:
    words = input(f"Round {now} - Enter four colours: ").split()
    if not valid(words):
        print("That is not a valid guess.")
    elif words == code:
        banner("You cracked the code!")
        quit()
    else:
        banner("Feedback: " + " ".join(feedback(code, words)))
        now += 1
banner("Out of rounds. The code was: " + " ".join(code))
