// Fault: never looks for slabs that are still bare when the moss stops spreading.
const [m, n, ...yard] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
let fresh = [...yard.keys()].filter((slab) => yard[slab] === 1);
let nights = -1;
for (; fresh.length > 0; nights++) {
  const next = [];
  const cover = (slab) => {
    if (yard[slab] !== 0) return;
    yard[slab] = 1;
    next.push(slab);
  };
  for (const slab of fresh) {
    if (slab % m > 0) cover(slab - 1);
    if (slab % m < m - 1) cover(slab + 1);
    if (slab >= m) cover(slab - m);
    if (slab < (n - 1) * m) cover(slab + m);
  }
  fresh = next;
}
console.log(String(nights));
