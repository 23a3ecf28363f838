# Fault: takes the parcels in order of fee for weight, which is best only if they can be split.
n, room = map(int, input().split())
parcels = [tuple(map(int, input().split())) for _ in range(n)]
earned = 0
for weight, fee in sorted(parcels, key=lambda parcel: -parcel[1] / parcel[0]):
    if weight <= room:
        room -= weight
        earned += fee
print(earned)
