# Is given the input, the reference's output and a student's, and prints `ok` or `wrong: REASON`.
import json
import re
import sys

test = json.load(sys.stdin)
price, *coins = map(int, test["input"].split())
output = test["output"].strip()

if test["expected"].strip() == "impossible":
    print("ok" if output == "impossible" else "wrong: no two coins add up to the price.")
elif output == "impossible":
    print("wrong: two of the coins do add up to the price.")
elif not re.fullmatch(r"[0-9]{1,9} +[0-9]{1,9}", output):
    print("wrong: two positions on one line are due.")
else:
    first, second = map(int, output.split())
    if not (1 <= first <= len(coins) and 1 <= second <= len(coins)):
        print(f"wrong: positions go from 1 to {len(coins)}.")
    elif first == second:
        print("wrong: that is one coin, used twice.")
    elif coins[first - 1] + coins[second - 1] != price:
        print(f"wrong: those coins add up to {coins[first - 1] + coins[second - 1]}.")
    else:
        print("ok")
