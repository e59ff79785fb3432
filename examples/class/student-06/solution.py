import sys

elements, *moves, _ = sys.stdin.read().splitlines()
elements = elements.split()
for number, move in enumerate(moves, 1):
    low, high = sorted(int(index) for index in move.split())
    if low == high or low < 0 or high > len(elements):
        half = len(elements) // 2
        elements = elements[:half] + [f"-{number}a", f"-{number}a"] + elements[half:]
        print("Invalid input! Adding additional elements to the board")
        continue
    if elements[low] != elements[high]:
        print("Try again!")
        continue
    elements.pop(high)
    print(f"Congrats! You have found matching elements - {elements.pop(low)}!")
    if len(elements) == 0:
        print(f"You have won in {number} turns!")
        sys.exit()
print("Sorry you lose :(")
print(" ".join(elements))
