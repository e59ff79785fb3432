import sys

cards, *lines = sys.stdin.read().splitlines()
sequence = cards.split(" ")
for turn, command in enumerate(lines[: lines.index("end")], 1):
    a, b = map(int, command.split())
    print("debug", a, b, sequence, file=sys.stderr)
    if a == b or a not in range(len(sequence)) or b not in range(len(sequence)):
        for _ in range(2):
            sequence.insert(len(sequence) // 2, "-" + str(turn) + "a")
        print("Invalid input! Adding additional elements to the board")
        continue
    element = sequence[a]
    if element != sequence[b]:
        print("Try again! ")
        continue
    sequence.remove(element)
    sequence.remove(element)
    print(f"Congrats! You have found matching elements - {element}!")
    if len(sequence) == 0:
        print(f"You have won in {turn} turns!\n")
        sys.exit()
print("Sorry you lose :(", " ".join(sequence), sep="\r\n", end="")
