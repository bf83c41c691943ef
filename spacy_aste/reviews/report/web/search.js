// Search by characters and not by words, so that scripts without spaces need nothing special.

// Accents, and the vowel signs of Hebrew and Arabic, which writers often leave out.
const OPTIONAL_MARK = "[\\u0300-\\u036f\\u0591-\\u05c7\\u064b-\\u065f]";
const OPTIONAL_MARKS = new RegExp(OPTIONAL_MARK, "gu");
const UNSPACED = /[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}]/u;
const SPACED_LETTER = `(?!${UNSPACED.source})[\\p{L}\\p{N}]`;
const UNACCENTED = { ł: "l", ø: "o", đ: "d", ı: "i", "’": "'" };
const VARIED_RANGES = [
  [0xc0, 0x6ff],
  [0x1e00, 0x2019],
  [0xff01, 0xff5e],
];

function bareLetters(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(OPTIONAL_MARKS, "").normalize("NFC");
  return Array.from(bare, (letter) => UNACCENTED[letter] ?? letter);
}

function findVariants() {
  const variants = new Map();
  for (const [first, last] of VARIED_RANGES) {
    for (let code = first; code <= last; code++) {
      const bare = bareLetters(String.fromCodePoint(code)).join("");
      variants.set(bare, [...(variants.get(bare) ?? []), code]);
    }
  }
  return variants;
}

const VARIANTS = findVariants();

function letterPattern(letter) {
  if (/\s/.test(letter)) return "\\s+";
  const codes = [letter.codePointAt(0), ...(VARIANTS.get(letter) ?? [])];
  return `[${codes.map((code) => `\\u{${code.toString(16)}}`).join("")}]${OPTIONAL_MARK}*`;
}

// A pattern for each term. One in quotes must stand as whole words, where its script has them.
export function parseQuery(query) {
  const terms = Array.from(query.matchAll(/["“„]([^"“”]+)["“”]|[^\s"“”„]+/g));
  return terms.flatMap(([word, quoted]) => {
    const term = (quoted ?? word).trim().replace(/\s+/g, " ");
    if (!bareLetters(term).length) return [];
    const letters = bareLetters(term).map(letterPattern).join("");
    // Some characters, such as half-width kana, are not what their bare letters spell.
    const pattern = `(?:${letters}|${Array.from(term, letterPattern).join("")})`;
    const isWhole = quoted && !UNSPACED.test(term);
    const whole = `(?<!${SPACED_LETTER})${pattern}(?!${SPACED_LETTER})`;
    return new RegExp(isWhole ? whole : pattern, "giu");
  });
}

export function matchesAll(text, patterns) {
  return patterns.every((pattern) => text.search(pattern) >= 0);
}

export function findHits(text, patterns) {
  return patterns.flatMap((pattern) =>
    Array.from(text.matchAll(pattern), (hit) => [hit.index, hit.index + hit[0].length]),
  );
}
