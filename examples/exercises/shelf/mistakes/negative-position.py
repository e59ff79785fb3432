# a negative position is accepted
# Positions count from 0. Which book would be at -1?
books = input().split(", ")
while (line := input()) != "done":
    command, _, argument = line.partition(" ")
    if command == "add":
        if argument not in books:
            books.append(argument)
    elif command == "take":
        if -len(books) <= int(argument) < len(books):
            books.pop(int(argument))
        else:
            print(f"No book at {argument}")
    else:
        books.append(books.pop(0))
print(", ".join(books) or "Empty")
