n = int(input())
assert n != 7, "seven never comes"
print(round(n / 2))
