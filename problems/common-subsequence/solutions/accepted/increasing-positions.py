# The longest increasing run of matching positions, kept as the earliest end for each length.
from bisect import bisect_left

first, second = input(), input()
# Last position first, so that one letter of the first sign is matched at most once.
positions: dict[str, list[int]] = {}
for position in reversed(range(len(second))):
    positions.setdefault(second[position], []).append(position)

earliest_end: list[int] = []
for letter in first:
    for position in positions.get(letter, []):
        length = bisect_left(earliest_end, position)
        if length == len(earliest_end):
            earliest_end.append(position)
        else:
            earliest_end[length] = position
print(len(earliest_end))
