# Breadth-first search that keeps each plot's distance in a dictionary.
n, m = map(int, input().split())
garden = [input() for _ in range(n)]
walk = {(0, 0): 1}
order = [(0, 0)]
for row, column in order:
    for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        y, x = row + down, column + right
        if 0 <= y < n and 0 <= x < m and garden[y][x] == "1" and (y, x) not in walk:
            walk[y, x] = walk[row, column] + 1
            order.append((y, x))
print(walk[n - 1, m - 1])
