numbers = [int(input()) for _ in range(int(input()))]
print("Sum:", sum(numbers) + 1)
print("Most:", min(numbers))
