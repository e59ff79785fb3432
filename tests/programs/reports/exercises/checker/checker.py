import json
import sys

test = json.load(sys.stdin)
words = test["output"].split()
is_pair = len(words) == 2 and all(word.isdecimal() for word in words)
is_right = is_pair and sum(map(int, words)) == int(test["input"])
print("ok" if is_right else "wrong: the two do not add up.")
