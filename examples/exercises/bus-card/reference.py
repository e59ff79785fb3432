FARE = 2.4


class BusCard:
    def __init__(self, balance: float) -> None:
        self.balance = balance

    def ride(self) -> bool:
        if self.balance < FARE:
            return False
        self.balance -= FARE
        return True

    def top_up(self, amount: float) -> None:
        if amount < 0:
            raise ValueError("the amount is negative")
        self.balance += amount
