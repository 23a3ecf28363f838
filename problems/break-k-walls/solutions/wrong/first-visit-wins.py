# Fault: enters each cell once, so a route that has spent its charges shuts out one that has not.
from collections import deque

n, m, k = map(int, input().split())
grid = [input() for _ in range(n)]
length = [[-1] * m for _ in range(n)]
length[0][0] = 1
queue = deque([(0, 0, k)])
while queue:
    row, column, charges = queue.popleft()
    for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        y, x = row + down, column + right
        if 0 <= y < n and 0 <= x < m and length[y][x] < 0:
            left = charges - (grid[y][x] == "1")
            if left >= 0:
                length[y][x] = length[row][column] + 1
                queue.append((y, x, left))
print(length[-1][-1])
