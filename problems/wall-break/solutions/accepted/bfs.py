# Breadth-first search, a layer at a time, with one frontier for each wall state.
import sys

# SPENT is floor that has so far been reached only after breaking a wall.
FLOOR, WALL, SPENT, DONE = b"01sx"


def shortest(rows: list[bytes]) -> int:
    stride = len(rows[0]) + 1
    border = b"x" * stride
    cells = bytearray(border + b"x".join(rows) + b"x" + border)
    goal = len(cells) - stride - 2
    cells[stride] = DONE
    charged, spent = [stride], list[int]()
    length = 1
    while cells[goal] == FLOOR:
        if not charged and not spent:
            return -1
        next_charged, next_spent = [], []
        for here in charged:
            for cell in (here + 1, here + stride, here - 1, here - stride):
                kind = cells[cell]
                if kind != DONE:
                    cells[cell] = DONE
                    if kind == WALL:
                        next_spent.append(cell)
                    else:
                        next_charged.append(cell)
        for here in spent:
            for cell in (here + 1, here + stride, here - 1, here - stride):
                if cells[cell] == FLOOR:
                    cells[cell] = SPENT
                    next_spent.append(cell)
        charged, spent = next_charged, next_spent
        length += 1
    return length


print(shortest(sys.stdin.buffer.read().split()[2:]))
