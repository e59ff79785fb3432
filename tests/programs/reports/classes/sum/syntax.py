print("Sum:"
