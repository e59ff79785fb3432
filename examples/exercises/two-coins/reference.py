from itertools import combinations

price = int(input())
coins = enumerate(map(int, input().split()), start=1)
for (first, one), (second, other) in combinations(coins, 2):
    if one + other == price:
        print(first, second)
        break
else:
    print("impossible")
