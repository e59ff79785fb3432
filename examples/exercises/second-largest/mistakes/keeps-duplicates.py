# a best score that occurs twice is also taken for the second best
# Two players share the gold. Which score is the next one down?
input()
scores = sorted(map(int, input().split()))
print(scores[-2] if len(scores) > 1 else "none")
