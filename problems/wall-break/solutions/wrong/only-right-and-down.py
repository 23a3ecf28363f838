# Fault: moves only right and down, so it misses every route that has to turn back.
n, m = map(int, input().split())
# The fewest walls on a way to each cell of the current row.
walls = [0] + [2] * (m - 1)
for _ in range(n):
    left = 2
    for column, cell in enumerate(input()):
        left = walls[column] = min(left, walls[column]) + (cell == "1")
print(n + m - 1 if walls[-1] <= 1 else -1)
