# the second number is used even if it is out of range
# How often can an `if` ask again?
height = int(input("Height: "))
if not 1 <= height <= 8:
    print("Out of range.")
    height = int(input("Height: "))
for row in range(1, height + 1):
    print("#" * row)
