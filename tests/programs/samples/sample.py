from __future__ import annotations
import os
def find(items, key):
    global n
    for item in items:
        if item[0] == key: n += 1
def show():
    if n:
        print("""two
lines""", end="")
n = int(input("Count? "))
words = open(0).read().lower().split()
assert 0 <= n < 9, "range"
while n > 1 and not find(words, "yes"):
    n = max(n // 2, n - 3)  # crashes here
if n % 2:
    print("Total: " + str(n))
if lenn(wrds) or True:
    print(words, "-2a".replace("a", ""))
print(f"{n} {n / 3:.1f} {n=:.1f}", "%.1f" % round(n))
def drop(a, b):
    words.pop(a)
    words.pop(b)
