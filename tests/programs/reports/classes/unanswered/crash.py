n = int(input())
if n == 0:
    raise ValueError("zero")
print(n * n + 1)
