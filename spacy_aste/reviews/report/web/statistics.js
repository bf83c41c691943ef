// How far a share can be trusted, and which differences are beyond chance.

const Z = 1.96;
const FALSE_DISCOVERY_RATE = 0.05;
const logFactorials = [0];

// Wilson's 95% interval, which stays honest for small counts.
export function shareInterval(count, total) {
  const middle = count + (Z * Z) / 2;
  const reach = Z * Math.sqrt((count * (total - count)) / total + (Z * Z) / 4);
  const [low, high] = [middle - reach, middle + reach].map((end) => end / (total + Z * Z));
  return { share: count / total, low: Math.max(0, low), high: Math.min(1, high) };
}

function logChoose(n, k) {
  for (let next = logFactorials.length; next <= n; next++) {
    logFactorials.push(logFactorials[next - 1] + Math.log(next));
  }
  return logFactorials[n] - logFactorials[k] - logFactorials[n - k];
}

// Fisher's one-sided test: the chance that `size` of all `total` reviews, drawn at random, hold
// at least `count` of the `marked` ones. It is 1 where that is no more than expected.
export function chanceOfExcess(count, size, marked, total) {
  if (count * total <= size * marked) return 1;
  let chance = 0;
  for (let k = count; k <= Math.min(size, marked); k++) {
    const ways = logChoose(marked, k) + logChoose(total - marked, size - k);
    const term = Math.exp(ways - logChoose(total, size));
    chance += term;
    if (term <= chance * 1e-9) break;
  }
  return Math.min(1, chance);
}

// Benjamini and Hochberg's rule, since among hundreds of comparisons a few always look striking.
export function beyondChance(tests) {
  const sorted = tests.toSorted((a, b) => a.chance - b.chance);
  const last = sorted.findLastIndex(
    (test, rank) => test.chance <= (FALSE_DISCOVERY_RATE * (rank + 1)) / tests.length,
  );
  return sorted.slice(0, last + 1);
}
