BEATEN_BY = {0: 5, 2: 0, 5: 2}

his = [int(input())]
rounds = int(input())
hers = [int(sign) for sign in input().split()]
for played, sign in enumerate(hers, start=1):
    if his[-1] != sign:
        result = "Won" if his[-1] == BEATEN_BY[sign] else "Lost"
        break
    if played == rounds:
        result = "Drew"
        break
    repeated = played > 1 and sign == hers[played - 2]
    his.append(BEATEN_BY[sign] if repeated else sign)
print(*his, f": {result} at round {played}")
