board = input().split()
moves = 0
while (line := input()) != "end":
    moves += 1
    first, second = map(int, line.split())
    if first == second or not (0 <= first < len(board) and 0 <= second < len(board)):
        middle = len(board) // 2
        board[middle:middle] = [f"-{moves}a"] * 2
        print("Invalid input! Adding additional elements to the board")
    elif board[first] == board[second]:
        print(f"Congrats! You have found matching elements - {board[first]}!")
        del board[max(first, second)]
        del board[min(first, second)]
        if not board:
            print(f"You have won in {moves} turns!")
            break
    else:
        print("Try again!")
else:
    print("Sorry you lose :(")
    print(*board)
