WINS = [(0, 2), (2, 5), (5, 0)]


def play(first, signs):
    thrown = []
    for i, sign in enumerate(signs):
        if i == 0:
            thrown.append(first)
        elif i >= 2 and signs[i - 1] == signs[i - 2]:
            thrown.append(next(a for a, b in WINS if b == signs[i - 1]))
        else:
            thrown.append(signs[i - 1])
        if (sign, thrown[i]) in WINS:
            return thrown, "Won"
        if (thrown[i], sign) in WINS:
            return thrown, "Lost"
    return thrown, "Drew"


first = int(input())
input()
thrown, result = play(first, list(map(int, input().split())))
print(*thrown, ":", result, "at round", len(thrown))
