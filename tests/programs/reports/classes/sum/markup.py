numbers = [int(input()) for _ in range(int(input()))]
print("<b>`Sum`\x1b[0m&" + "=" * 200, sum(numbers))
print("Most:", max(numbers))
