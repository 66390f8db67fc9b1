import sys, random
def read(label):
    sys.stdout.write(label + ": ")
    sys.stdout.flush()
    return int(sys.stdin.readline())
NAMES = ["Scorching hot \u2014 almost there.", "Hot \u2014 very near.", "Warm \u2014 pretty close.",
         "Cool \u2014 somewhat off.", "Ice cold \u2014 far away."]
m, n = read("Min value"), read("Max value")
while m >= n:
    sys.stdout.write("Max must be greater than min.\n")
    m, n = read("Min value"), read("Max value")
x = random.randrange(n - m + 1) + m
y = read("Your guess")
while y and y != x:
    p = round(abs(x - y) / (n - m) * 100, 2)
    level = (p > 5) + (p > 15) + (p > 25) + (p > 50)
    way = "Too High \u2193" if y > x else "Too Low \u2191"
    sys.stdout.write(f"{way}\nDifference: {abs(x - y)}\nPercent off: {p}%\n{NAMES[level]}\n")
    y = read("Your guess")
sys.stdout.write("Correct! \U0001F389\n")
