"""Turnwise is a program. This package only starts it, as `python -m turnwise`."""
