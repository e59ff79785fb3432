# positions are counted from 0
# Which position does the statement give the first coin?
from itertools import combinations

price = int(input())
coins = enumerate(map(int, input().split()))
for (first, one), (second, other) in combinations(coins, 2):
    if one + other == price:
        print(first, second)
        break
else:
    print("impossible")
