"""Typing Game."""

import sys


def read_line() -> str:
    return sys.stdin.readline().strip()


def play() -> str:
    count, health = map(int, read_line().split())
    words = [read_line().split() for _ in range(count)]
    hits = keys = 0
    for word, allowance in words:
        typed = mistypes = 0
        while typed < len(word) and mistypes <= int(allowance):
            print("?", "_" * typed + word[typed:], flush=True)
            if read_line() == word[typed].lower():
                typed += 1
            else:
                mistypes += 1
        hits += typed
        keys += typed + mistypes
        if typed < len(word):
            health -= 1
        if health == 0:
            return "Game Over"
    tenths = hits * 1000 // keys
    return f"Game Clear {tenths // 10}.{tenths % 10}"


print("!", play())
