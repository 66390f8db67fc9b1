import random
game = {}
def read_range():
    game["min"] = int(input("Min value: "))
    game["max"] = int(input("Max value: "))
read_range()
game["span"] = abs(game["max"] - game["min"])
while game["max"] <= game["min"]:
    print("Max must be greater than min.")
    read_range()
game["target"] = random.randint(game["min"], game["max"])
while True:
    delta = int(input("Your guess: ")) - game["target"]
    if delta == 0:
        print("Correct! 🎉")
        break
    p = round(abs(delta) / game["span"] * 100, 2)
    lines = ["Too Low ↑" if delta < 0 else "Too High ↓", f"Difference: {abs(delta)}", f"Percent off: {p}%"]
    if p <= 15:
        lines.append("Scorching hot — almost there." if p <= 5 else "Hot — very near.")
    elif p <= 50:
        lines.append("Warm — pretty close." if p <= 25 else "Cool — somewhat off.")
    else:
        lines.append("Ice cold — far away.")
    print("\n".join(lines))
