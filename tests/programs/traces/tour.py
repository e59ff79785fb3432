"""Each program here prints the largest number, in as many ways as its language has."""
from __future__ import annotations


class Tally:
    def __init__(self, name):
        self.name = name
        self.__seen = {}

    def add(self, value):
        self.__seen[value] = self.__seen.get(value, 0) + 1


def larger(one, other):
    return one if one > other else other


len = int(input())
list = [int(word) for word in input().split()]
tally = Tally("all\n")
best = list[0]
for value in list:
    if value < 0: continue
    elif (twice := value * 2) > 4:
        tally.add(value)
    best = larger(best, value)
list[0], list[1] = list[1], list[0]
try:
    int("x")
except ValueError:
    len -= 1
while True:
    break
print(best)
