numbers = [int(input()) for _ in range(int(input()))]
errors = [ValueError, KeyError, TypeError, IndexError, NameError]
if numbers[0] % 2:
    print("Odd")
elif numbers[0] > 0:
    raise errors[numbers[0] // 2]("positive")
elif numbers[0] < 0:
    raise errors[numbers[0] // 2]("negative")
