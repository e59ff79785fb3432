from totals import most, total

numbers = [int(input()) for _ in range(int(input()))]
print("Sum:", total(numbers))
print("Most:", most(numbers))
