# the largest starts at `0`
# What if every number is negative?
numbers = [int(input()) for _ in range(int(input()))]
print("Sum:", sum(numbers))
print("Most:", max([0] + numbers))
