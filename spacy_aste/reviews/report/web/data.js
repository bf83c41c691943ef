// The report's data: unpacked, and indexed by review and by remark (a triplet).

export const SIDES = ["negative", "positive", "neutral"];
export const NEGATIVE = 0;
export const POSITIVE = 1;
export const NEUTRAL = 2;

export async function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

export function indexData(counts, { texts, spans }) {
  const size = counts.rows.length;
  const firstRemark = new Int32Array(size + 1);
  const firstSpan = new Int32Array(size + 1);
  // A bit for each side that a review takes.
  const sidesOf = new Uint8Array(size);
  for (let review = 0; review < size; review++) {
    const remarks = counts.remarkCounts[review];
    firstRemark[review + 1] = firstRemark[review] + remarks;
    firstSpan[review + 1] = firstSpan[review] + (texts[review] === null ? 0 : 4 * remarks);
    for (let remark = firstRemark[review]; remark < firstRemark[review + 1]; remark++) {
      sidesOf[review] |= 1 << counts.remarks.side[remark];
    }
  }
  const textCount = texts.reduce((sum, text) => sum + (text !== null), 0);
  const all = Array.from(texts.keys());
  const indexes = { all, size, firstRemark, firstSpan, sidesOf, textCount };
  return { ...counts, ...indexes, ...findPoints(counts), texts, spans };
}

// A point is one side of a theme. All bare verdicts of a side are one point.
function findPoints({ themes, remarks }) {
  const points = [];
  const byKey = new Map();
  const byCell = [];
  const pointOf = Int32Array.from(remarks.theme, (theme, remark) => {
    const side = remarks.side[remark];
    const cell = theme * SIDES.length + side;
    if (byCell[cell] === undefined) {
      const { kind, name } = themes[theme];
      const key = pointKey(side, kind, name);
      if (!byKey.has(key)) byKey.set(key, points.push({ key, kind, name, side }) - 1);
      byCell[cell] = byKey.get(key);
    }
    return byCell[cell];
  });
  return { points, pointOf, pointByKey: byKey };
}

export function pointKey(side, kind, name) {
  return kind === "theme" ? `${SIDES[side]}:${name}` : `${SIDES[side]}-${kind}`;
}

export function remarksOf(data, review) {
  const remarks = [];
  for (let at = data.firstRemark[review]; at < data.firstRemark[review + 1]; at++) remarks.push(at);
  return remarks;
}

export function spansOf(data, review, remark) {
  const at = data.firstSpan[review] + 4 * (remark - data.firstRemark[review]);
  const [start, length, distance, aspectLength] = data.spans.slice(at, at + 4);
  return {
    opinion: [start, start + length],
    aspect: [start + distance, start + distance + aspectLength],
  };
}
