# Hi-Low, with a home made random number generator like on the old calculators

state = 0


def rnd():
    global state
    state = (state * 1664525 + 1013904223) % 4294967296
    return state / 4294967296


print("SEED?")
state = int(float(input()) * 4294967291)
print("%RELY?")
r = int(input())

while True:
    sn = int(rnd() * 1000) + 1
    print("1 TO 1000")
    itrs = 0
    while True:
        print("GUESS?")
        g = int(input())
        itrs = itrs + 1
        if g == sn:
            print("SUCCESS")
            print("ITRS=%d" % itrs)
            break
        sign = 1
        if g < sn:
            sign = -1
        if rnd() * 100 >= r:
            sign = -sign
        if sign == 1:
            print("HI")
        else:
            print("LO")
        if itrs == 10:
            print("SN IS %d" % sn)
            break
    print("PLAY AGAIN? (Y/N)")
    if input() == "N":
        break
