// Fault: learns of jobs only from the rules, so a job that no rule names is left out.
const rules = require("fs").readFileSync(0, "utf8").trim().split("\n").slice(1);
const jobs = new Map();
function job(name) {
  if (!jobs.has(name)) jobs.set(name, { name, followers: [], waitingFor: 0 });
  return jobs.get(name);
}
for (const rule of rules) {
  const [before, after] = rule.split(" ").map(job);
  before.followers.push(after);
  after.waitingFor++;
}
const order = [...jobs.values()].filter(({ waitingFor }) => waitingFor === 0);
for (const done of order) {
  for (const next of done.followers) if (--next.waitingFor === 0) order.push(next);
}
console.log(order.map(({ name }) => name).join(" "));
