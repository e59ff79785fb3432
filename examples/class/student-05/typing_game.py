count, health = map(int, input().split())
words = [input().split() for _ in range(count)]
hits = keys = 0
for word, allowed in words:
    typed = mistypes = 0
    while typed < len(word) and mistypes <= int(allowed):
        print("?", "_" * typed + word[typed:], flush=True)
        keys += 1
        if input() == word[typed].lower():
            typed += 1
        else:
            mistypes += 1
    hits += typed
    if typed < len(word):
        health -= 1
    if health == 0:
        print("! Game Over")
        break
else:
    print(f"! Game Clear {100 * hits / keys:.1f}")
