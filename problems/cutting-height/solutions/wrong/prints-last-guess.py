# Fault: prints the last height that it tried, whether or not that one gave enough.
n, needed = map(int, input().split())
heights = list(map(int, input().split()))
low, high = 0, max(heights)
while low <= high:
    blade = (low + high) // 2
    carried = sum(height - blade for height in heights if height > blade)
    if carried == needed:
        break
    if carried > needed:
        low = blade + 1
    else:
        high = blade - 1
print(blade)
