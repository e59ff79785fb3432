print("I do not know")
