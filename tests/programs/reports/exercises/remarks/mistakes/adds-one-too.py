# one is added first
print(1 + round(int(input()) / 2))
