# a position equal to the number of books is accepted
# On a shelf of 2 books, which is the largest position that exists?
books = input().split(", ")
while (line := input()) != "done":
    command, _, argument = line.partition(" ")
    if command == "add":
        if argument not in books:
            books.append(argument)
    elif command == "take":
        if 0 <= int(argument) <= len(books):
            books.pop(int(argument))
        else:
            print(f"No book at {argument}")
    else:
        books.append(books.pop(0))
print(", ".join(books) or "Empty")
