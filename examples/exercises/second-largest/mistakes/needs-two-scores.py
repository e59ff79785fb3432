# the program takes it for granted that there is a second best score
# What is in your list when every player has the same score?
input()
scores = sorted(set(map(int, input().split())))
print(scores[-2])
