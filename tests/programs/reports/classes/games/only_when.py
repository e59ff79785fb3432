def main() -> None:
    board = input().split()
    moves = 0
    while True:
        line = input()
        if line == "end":
            break
        moves += 1
        first, second = (int(word) for word in line.split())
        if first >= second or min(first, second) < 0 or max(first, second) >= len(board):
            middle = len(board) // 2
            board[middle:middle] = [f"-{moves}a"] * 2
            print("Invalid input! Adding additional elements to the board")
        elif board[first] == board[second]:
            print(f"Congrats! You have found matching elements - {board[first]}!")
            board.pop(max(first, second))
            board.pop(min(first, second))
        else:
            print("Try again!")
        if not board:
            print(f"You have won in {moves} turns!")
            return
    print("Sorry you lose :(")
    print(" ".join(board))


main()
