import random
random.seed()

ok = 0
while ok == 0:
    print("Min value:")
    a = int(input())
    print("Max value:")
    b = int(input())
    if a <= b:
        ok = 1
    else:
        print("Max must be greater than min.")

num = a + int(random.random() * (b - a + 1))
done = 0
while done == 0:
    print("Your guess:")
    g = int(input())
    if g == num:
        done = 1
    else:
        if g > num:
            print("Too High ↓")
            d = g - num
        if g < num:
            print("Too Low ↑")
            d = num - g
        print("Difference: " + str(d))
        p = round(d / (b - a) * 100, 2)
        print("Percent off: ", p, "%", sep="")
        if p <= 5:
            print("Scorching hot - almost there.")
        if p > 5 and p <= 15:
            print("Hot - very near.")
        if p > 15 and p <= 25:
            print("Warm - pretty close.")
        if p > 25 and p <= 50:
            print("Cool - somewhat off.")
        if p > 50:
            print("Ice cold - far away.")
        print()
print("Correct! 🎉")
