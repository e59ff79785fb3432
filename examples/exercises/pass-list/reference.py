import csv
import sys

if len(sys.argv) != 3:
    sys.exit("Give two file names")
try:
    with open(sys.argv[1]) as file:
        rows = [row for row in csv.reader(file) if int(row[1]) >= 50]
except FileNotFoundError:
    sys.exit(f"Cannot read {sys.argv[1]}")
with open(sys.argv[2], "w", newline="") as file:
    csv.writer(file).writerows(rows)
print(len(rows), "passed")
