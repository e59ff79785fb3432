# a title that is on the shelf already is added again
# Read the rule for `add` to its end.
books = input().split(", ")
while (line := input()) != "done":
    command, _, argument = line.partition(" ")
    if command == "add":
        books.append(argument)
    elif command == "take":
        if 0 <= int(argument) < len(books):
            books.pop(int(argument))
        else:
            print(f"No book at {argument}")
    else:
        books.append(books.pop(0))
print(", ".join(books) or "Empty")
