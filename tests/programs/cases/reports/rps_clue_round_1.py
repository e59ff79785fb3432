# A typo in the rock-beats-scissors branch, in any round. It shows at the start of the line.
BEATS = {0: 5, 2: 0, 5: 2}
own, n = int(input()), int(input())
s = list(map(int, input().split()))
thrown = []
for i in range(n):
    if i:
        own = BEATS[s[i - 1]] if i > 1 and s[i - 1] == s[i - 2] else s[i - 1]
    thrown.append(str(own))
    if own != s[i]:
        gap = "7 " if (own, s[i]) == (0, 2) else " "
        print(gap.join(thrown) + gap + ":", "Won" if own == BEATS[s[i]] else "Lost", "at round", i + 1)
        break
else:
    print(*thrown, ": Drew at round", n)
