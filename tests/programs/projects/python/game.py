from logic import rules

sign = int(input())
rounds = int(input())
signs = [int(word) for word in input().split()]
for i in range(rounds):
    sign = rules.next_sign(sign, signs, i)
    print(sign, end=" ")
    if sign != signs[i]:
        result = "Won" if sign == rules.BEATEN_BY[signs[i]] else "Lost"
        print(f": {result} at round {i + 1}")
        break
else:
    print(f": Drew at round {rounds}")
