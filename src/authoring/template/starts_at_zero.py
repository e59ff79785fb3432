# the search for the largest number starts from 0
# What if every number is below 0?

# The comment above names the mistake and gives a hint. A student sees both if their
# program prints what this one does. The file's name is the mistake's id.
input()
largest = 0
for word in input().split():
    largest = max(largest, int(word))
print(largest)
