numbers = [int(input()) for _ in range(int(input()))]
print("Sum:", sum(numbers))
print("Most:", max(numbers))
print("Done")
raise SystemExit(3)
