"""Rock, Paper, Scissors."""

WINNER_OVER = {"0": "5", "2": "0", "5": "2"}


def play() -> None:
    sign = input().strip()
    rounds = int(input())
    signs = input().split()
    for played, hers in enumerate(signs, start=1):
        print(sign, end=" ")
        if sign != hers:
            result = "Won" if sign == WINNER_OVER[hers] else "Lost"
            print(f": {result} at round {played}")
            return
        repeats = played >= 2 and signs[played - 2] == hers
        sign = WINNER_OVER[hers] if repeats else hers
    print(f": Drew at round {rounds}")


play()
