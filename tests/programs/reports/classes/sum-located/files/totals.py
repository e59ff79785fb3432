def total(numbers):
    return sum(numbers) + 1


def most(numbers):
    return max(numbers)
