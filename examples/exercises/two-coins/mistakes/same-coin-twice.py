# one coin can be used as both
# With one coin of 5, can you pay 10?
from itertools import combinations_with_replacement as combinations

price = int(input())
coins = enumerate(map(int, input().split()), start=1)
for (first, one), (second, other) in combinations(coins, 2):
    if one + other == price:
        print(first, second)
        break
else:
    print("impossible")
