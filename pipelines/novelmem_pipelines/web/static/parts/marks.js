// Finds a quote in a page. Only letters and digits are compared, since a quote keeps Markdown's marks.
const LETTER = /[\p{L}\p{N}]/gu;

const textOf = (paragraph) => paragraph.spans.map((span) => span.text).join("");

/** The ranges that a source covers, as { paragraph, start, end }, or none if its words are gone. */
export function rangesOf(paragraphs, { line, quote }) {
  const wanted = (quote.match(LETTER) ?? []).join("");
  const first = Math.max(
    0,
    paragraphs.findLastIndex((paragraph) => paragraph.line <= line),
  );
  if (!wanted || !paragraphs.length) return [];
  const reach = textOf(paragraphs[first]).length + wanted.length;
  const places = [];
  let letters = "";
  for (let at = first; at < paragraphs.length && letters.length < reach; at++) {
    for (const letter of textOf(paragraphs[at]).matchAll(LETTER)) {
      letters += letter[0];
      for (let unit = 0; unit < letter[0].length; unit++) places.push([at, letter.index + unit]);
    }
  }
  const found = letters.indexOf(wanted);
  if (found < 0) return [];
  const [[from, start], [to, last]] = [places[found], places[found + wanted.length - 1]];
  return paragraphs.slice(from, to + 1).map((paragraph, at) => {
    const text = textOf(paragraph);
    return {
      paragraph: from + at,
      start: at ? 0 : start - text.slice(0, start).match(/[“‘"'「『（(]*$/)[0].length,
      end:
        from + at < to
          ? text.length
          : last + 1 + text.slice(last + 1).match(/^[.,;:!?…”’"')。，；：！？」』）]*/)[0].length,
    };
  });
}

/** A paragraph's spans, cut and grouped so that each group lies under one set of ranges. */
export function groupsOf(spans, ranges) {
  const length = spans.reduce((sum, span) => sum + span.text.length, 0);
  const cuts = [...new Set([0, length, ...ranges.flatMap(({ start, end }) => [start, end])])].sort(
    (a, b) => a - b,
  );
  return cuts.slice(1).map((end, at) => {
    const start = cuts[at];
    let offset = 0;
    const inside = spans.map((span) => {
      const text = span.text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
      offset += span.text.length;
      return { ...span, text };
    });
    return {
      spans: inside.filter((span) => span.text),
      ranges: ranges.filter((range) => range.start <= start && end <= range.end),
    };
  });
}
