# Fault: matches each letter at its first chance, even where skipping it would leave more.
first, second = input(), input()
matched = start = 0
for letter in first:
    position = second.find(letter, start)
    if position >= 0:
        matched += 1
        start = position + 1
print(matched)
