# Fault: joins the searches from both ends only at walls, forgetting a route that breaks none.
import sys

rows = sys.stdin.read().split()[2:]
stride = len(rows[0]) + 1
cells = "x" * stride + "x".join(rows) + "x" * (stride + 1)


def lengths_from(source: int) -> list[int]:
    length = [0] * len(cells)
    length[source] = 1
    order = [source]
    for here in order:
        for cell in (here + 1, here + stride, here - 1, here - stride):
            if not length[cell] and cells[cell] != "x":
                length[cell] = length[here] + 1
                if cells[cell] == "0":
                    order.append(cell)
    return length


halves = zip(cells, lengths_from(stride), lengths_from(len(cells) - stride - 2))
print(min((a + b - 1 for kind, a, b in halves if kind == "1" and a and b), default=-1))
