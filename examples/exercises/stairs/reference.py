height = int(input("Height: "))
while not 1 <= height <= 8:
    print("Out of range.")
    height = int(input("Height: "))
for row in range(1, height + 1):
    print("#" * row)
