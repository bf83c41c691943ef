// Save a view as a table, by the same rules as the package's own CSV files.

import { el } from "./dom.js";

const FORMULA = /^'*([\t\r]|\s*[=+\-@＝＋－＠])/;
const PLAIN_NUMBER = /^[-+]?(\d*[.,])?\d+([eE][-+]?\d+)?$/;

function csvCell(value) {
  const text = String(typeof value === "number" ? Number(value.toFixed(4)) : (value ?? ""));
  const safe = FORMULA.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

// `rows` are objects with the same keys. A key whose value is undefined is no column.
export function saveTable(name, rows) {
  const columns = Object.keys(rows[0] ?? {}).filter((key) => rows[0][key] !== undefined);
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column]))];
  const text = lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("");
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  el("a", { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
