numbers = [int(input()) for _ in range(int(input()))]
print("Sum:", sum(numbers))
