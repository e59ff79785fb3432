# it always crashes
raise ValueError("always")
