BEATEN_BY = {0: 5, 2: 0, 5: 2}


def next_sign(sign: int, signs: list[int], i: int) -> int:
    if i > 1 and signs[i - 1] == signs[i - 2]:
        return BEATEN_BY[signs[i - 1]]
    return signs[i - 1] if i > 0 else sign
