# Only the first index refuses the last card.
board = input().split()
turn = 0
while board:
    line = input()
    if line == "end":
        break
    turn += 1
    a, b = map(int, line.split())
    n = len(board)
    if a == b or not 0 <= a < n - 1 or not 0 <= b < n:
        board[n // 2:n // 2] = [f"-{turn}a"] * 2
        print("Invalid input! Adding additional elements to the board")
    elif board[a] == board[b]:
        print(f"Congrats! You have found matching elements - {board[a]}!")
        del board[max(a, b)], board[min(a, b)]
    else:
        print("Try again!")
if board:
    print("Sorry you lose :(")
    print(*board)
else:
    print(f"You have won in {turn} turns!")
