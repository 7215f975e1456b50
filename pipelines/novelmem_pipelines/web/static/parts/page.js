// A text set for reading, with its findings marked and its names alive.
import { html, useLayoutEffect, useMemo, useRef } from "../ui.js";
import { bookLanguage } from "../words.js";
import { groupsOf, rangesOf } from "./marks.js";

const TAGS = { text: "p", heading: "h2", item: "p", quote: "blockquote" };

export const sidesIn = (path, finding) =>
  [finding.at, ...finding.recurs, ...finding.evidence].filter((side) => side.path === path);

function rangesIn(page, findings, cited) {
  const marked = findings.flatMap((finding) =>
    sidesIn(page.path, finding).flatMap((side) =>
      rangesOf(page.paragraphs, side).map((range) => ({
        ...range,
        finding,
        evidence: finding.evidence.includes(side),
      })),
    ),
  );
  return [
    ...marked,
    ...(cited ? rangesOf(page.paragraphs, cited).map((range) => ({ ...range, cited })) : []),
  ];
}

/** `cited` is a source to bring into view, and `chosen` the id of the finding that is open. */
export function Page({ page, findings = [], cited, chosen, linkOfName, onFinding }) {
  const ranges = useMemo(() => rangesIn(page, findings, cited), [page, findings, cited?.line, cited?.quote]);
  const root = useRef();
  const nearest = cited && page.paragraphs.findLastIndex((paragraph) => paragraph.line <= cited.line);
  useLayoutEffect(() => {
    const target = root.current.querySelector(".cited") ?? (cited && root.current.children[nearest]);
    target?.scrollIntoView({ block: "center" });
  }, [page.path, cited?.line, cited?.quote]);
  useLayoutEffect(() => {
    const mark = root.current.querySelector(".chosen");
    const { top, bottom } = mark?.getBoundingClientRect() ?? {};
    if (top < 80 || bottom > innerHeight) mark.scrollIntoView({ block: "center" });
  }, [chosen]);

  // Only a name's first mention is a stop for the Tab key.
  const met = new Set();
  function spanOf({ text, italic, bold, name }) {
    let shown = text;
    if (name && linkOfName) {
      shown = html`<a class="name" href=${linkOfName(name)} tabindex=${met.has(name) ? -1 : null}>${text}</a>`;
      met.add(name);
    }
    if (italic) shown = html`<em>${shown}</em>`;
    return bold ? html`<strong>${shown}</strong>` : shown;
  }

  function groupOf({ spans, ranges: over }) {
    if (!over.length) return spans.map(spanOf);
    const open = over.find((range) => chosen && range.finding?.id === chosen);
    const { finding, evidence } = open ?? over.find((range) => range.finding && !range.evidence) ?? over[0];
    const classes = [
      finding && (evidence ? "evidence" : "slip"),
      open && "chosen",
      over.some((r) => r.cited) && "cited",
    ];
    const choose = (event) => finding && !event.target.closest("a") && onFinding?.(finding.id);
    return html`<mark class=${classes.filter(Boolean).join(" ")} onClick=${choose}>${spans.map(spanOf)}</mark>`;
  }

  return html`
    <div class="prose story ${page.chapter || page.heading ? "" : "notes"}" lang=${bookLanguage.get()} ref=${root}>
      ${page.paragraphs.map(({ kind, spans }, at) => {
        if (kind === "break") return html`<hr />`;
        const groups = groupsOf(
          spans,
          ranges.filter((range) => range.paragraph === at),
        );
        return html`<${TAGS[kind]} class=${kind}>${groups.map(groupOf)}<//>`;
      })}
    </div>
  `;
}
