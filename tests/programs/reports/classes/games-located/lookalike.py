BEATEN_BY = {0: 5, 2: 0, 5: 2}

sign = int(input())
rounds = int(input())
signs = [int(word) for word in input().split()]
for i in range(rounds):
    if i >= 2 and signs[i - 1] == signs[i - 2]:
        sign = BEATEN_BY[signs[i - 1]]
    elif i >= 1:
        sign = signs[i - 1]
    print(sign, end=" ")
    if sign != signs[i]:
        result = "Won" if sign == BEATEN_BY[signs[i]] else "Lost"
        print(f": {result} at round {i + 1}")
        break
else:
    print(f": Drеw at round {rounds}")
