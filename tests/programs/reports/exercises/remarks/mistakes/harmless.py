# nothing is wrong
print(round(int(input()) / 2))
