# one is added
print(round(int(input()) / 2) + 1)
