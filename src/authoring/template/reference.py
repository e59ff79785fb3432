# A right solution. It may be in any language that Turnwise checks, such as reference.c.
count = int(input())
numbers = [int(word) for word in input().split()]

# An input on which an assert fails is never used, so an assert can state any rule
# that input.txt cannot.
assert len(numbers) == count

print(max(numbers))
