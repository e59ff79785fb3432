# the scores are compared as text, not as numbers
# As text, "10" comes before "9". What type do your scores have when you compare them?
input()
scores = sorted(set(input().split()))
print(scores[-2] if len(scores) > 1 else "none")
