import sys


def main() -> None:
    count, health = map(int, sys.stdin.readline().split())
    words = [sys.stdin.readline().split() for _ in range(count)]
    hits = keys = 0
    for word, allowance in words:
        typed = mistypes = 0
        while typed < len(word):
            print("? " + "_" * typed + word[typed:])
            key = sys.stdin.readline().strip()
            keys += 1
            if key == word[typed].lower():
                hits += 1
                typed += 1
                continue
            mistypes += 1
            if mistypes > int(allowance):
                health -= 1
                break
        if health == 0:
            print("! Game Over")
            return
    tenths = hits * 1000 // keys
    print(f"! Game Clear {tenths // 10}.{tenths % 10}")


main()
