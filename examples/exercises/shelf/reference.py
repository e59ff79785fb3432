books = input().split(", ")
while (line := input()) != "done":
    command, _, argument = line.partition(" ")
    if command == "add":
        if argument not in books:
            books.append(argument)
    elif command == "take":
        if 0 <= int(argument) < len(books):
            books.pop(int(argument))
        else:
            print(f"No book at {argument}")
    else:
        # input.txt cannot say this, since it depends on the commands so far.
        assert books, "turn never comes when the shelf is empty"
        books.append(books.pop(0))
print(", ".join(books) or "Empty")
