print(len(b"1" * 200_000_000))
