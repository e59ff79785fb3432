def is_cheat(cards, a, b):
    return a == b or min(a, b) < 0 or max(a, b) > len(cards)


cards = input().split()
turn = 0
command = input()
while command != "end" and cards:
    turn += 1
    a, b = [int(word) for word in command.split()]
    if is_cheat(cards, a, b):
        for _ in range(2):
            cards.insert(len(cards) // 2, "-" + str(turn) + "a")
        print("Invalid input! Adding additional elements to the board")
    elif cards[a] != cards[b]:
        print("Try again!")
    else:
        print("Congrats! You have found matching elements - " + cards[a] + "!")
        cards = [card for place, card in enumerate(cards) if place not in (a, b)]
    command = input()

if cards:
    print("Sorry you lose :(\n" + " ".join(cards))
else:
    print("You have won in", turn, "turns!")
