"""Memory Game."""


def play() -> None:
    board = input().split()
    for move, line in enumerate(iter(input, "end"), start=1):
        low, high = sorted(map(int, line.split()))
        if low == high or low < 0 or high >= len(board):
            middle = len(board) // 2
            board[middle:middle] = [f"-{move}a"] * 2
            print("Invalid input! Adding additional elements to the board")
        elif board[low] == board[high]:
            print(f"Congrats! You have found matching elements - {board[low]}!")
            board = [card for at, card in enumerate(board) if at not in (low, high)]
        else:
            print("Try again!")
        if not board:
            print(f"You have won in {move} turns!")
            return
    print("Sorry you lose :(")
    print(*board)


play()
