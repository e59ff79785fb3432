# Passes all three published examples, and still loses points.
board = input().split()
moves = 0
line = input()
while line != "end":
    moves += 1
    first, second = map(int, line.split())
    if first == second or not (0 <= first <= len(board) and 0 <= second <= len(board)):
        middle = len(board) // 2
        board[middle:middle] = [f"-{moves}a", f"-{moves}a"]
        print("Invalid input! Adding additional elements to the board")
    elif board[first] == board[second]:
        print(f"Congrats! You have found matching elements - {board[first]}!")
        board.pop(max(first, second))
        board.pop(min(first, second))
    else:
        print("Try again!")
    if not board:
        print(f"You have won in {moves} turns!")
        break
    line = input()
else:
    print("Sorry you lose :(")
    print(" ".join(board))
