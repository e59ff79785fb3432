import sys

print("thinking", file=sys.stderr)
print(int(input()) + 3)
