// Reading and editing a chapter, with its findings and any name's sheet in the margin.
import { useAnswer } from "../api.js";
import { Empty, Loaded, Story } from "../parts/basics.js";
import { Editor, isUnsaved } from "../parts/editor.js";
import { Rulings, Sides, categoryOf } from "../parts/finding.js";
import { Page, sidesIn } from "../parts/page.js";
import { Sheet } from "../parts/sheet.js";
import { amend, linkTo, linkWith, queryOf } from "../places.js";
import { html, useEffect, useLayoutEffect, useRef } from "../ui.js";
import { bookLanguage, lengthOf, served, t } from "../words.js";

const linkToText = (path) => linkTo({ view: "manuscript", path });
const linkOfName = (name) => linkWith({ view: "manuscript", name, finding: null });

export function Manuscript({ here, folder, tally }) {
  const answer = useAnswer("chapters");
  return html`
    <${Loaded} answer=${answer}>
      ${(chapters) => {
        const last = chapters.find((chapter) => chapter.path === localStorage[`reading ${folder}`]);
        const path = here.path ?? (last ?? chapters[0])?.path ?? "outline.md";
        return html`
          <div class="desk">
            <${Contents} chapters=${chapters} path=${path} counts=${tally?.paths ?? {}} />
            <${Text} key=${path} path=${path} chapters=${chapters} here=${here} folder=${folder} />
          </div>
        `;
      }}
    <//>
  `;
}

function Contents({ chapters, path, counts }) {
  const list = useRef();
  useLayoutEffect(() => {
    const { offsetTop } = list.current.querySelector("[aria-current]") ?? {};
    const { scrollTop, clientHeight } = list.current;
    if (offsetTop < scrollTop || offsetTop > scrollTop + clientHeight - 40)
      list.current.scrollTop = offsetTop - clientHeight / 3;
  }, [path]);
  // The list is one stop for the Tab key, and the arrows move within it.
  function onKeyDown(event) {
    const links = [...list.current.querySelectorAll("a")];
    const next = links[links.indexOf(event.target) + { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (next) (event.preventDefault(), next.focus());
  }
  const own = [
    ["outline.md", t("Outline")],
    ["MEMORY.md", t("Notes")],
  ];
  const stop =
    chapters.some((chapter) => chapter.path === path) || path === "MEMORY.md" ? path : "outline.md";
  const entry = (to, ...shown) =>
    html`<a href=${linkToText(to)} aria-current=${to === path ? "page" : null} tabindex=${to === stop ? 0 : -1}>${shown}</a>`;
  return html`
    <nav class="contents" ref=${list} aria-label=${t("Chapters")} onKeyDown=${onKeyDown}>
      ${own.map(([to, label]) => entry(to, html`<small /><span>${label}</span>`))}
      <hr />
      ${chapters.map(
        ({ path: to, part, number, address, title, heading, label }, at) => html`
          ${part && part !== chapters[at - 1]?.part && html`<p class="label">${part}</p>`}
          ${entry(
            to,
            html`<small>${number == null || !title ? "" : address.split(":").at(-1)}</small>`,
            html`<span lang=${bookLanguage.get()}>${(number != null && title) || heading || label}</span>`,
            counts[to] && html`<span class="count" title=${t("Findings")}>${counts[to]}</span>`,
          )}
        `,
      )}
    </nav>
  `;
}

function Text({ path, chapters, here, folder }) {
  const answer = useAnswer("page", { path });
  const checked = useAnswer("findings", { path, limit: 1000 });
  const findings = checked.data?.items;
  const at = chapters.findIndex((chapter) => chapter.path === path);
  const address = `text${queryOf({ path })}`;
  const cited = here.line && { line: Number(here.line), quote: here.quote ?? "" };
  useLayoutEffect(() => {
    scrollTo(0, 0);
    amend({ view: "manuscript", path, edit: here.edit ?? (isUnsaved(folder, address) ? 1 : null) });
    if (at >= 0) localStorage[`reading ${folder}`] = path;
  }, []);

  if (here.edit) {
    const close = () => amend({ edit: null });
    return html`<article class="leaf editing"><${Editor} folder=${folder} address=${address} line=${Number(here.edit)} onClose=${close} /></article>`;
  }
  const chosen = findings?.find((finding) => finding.id === here.finding);
  const edit = () =>
    amend({ edit: (chosen ? sidesIn(path, chosen)[0] : cited || answer.data.paragraphs[0])?.line ?? 1 });
  const neighbour = (chapter, rel, words) =>
    chapter &&
    html`<a rel=${rel} href=${linkToText(chapter.path)}><small>${words}</small><${Story} text=${chapter.heading || chapter.label} /></a>`;
  return html`
    <article class="leaf">
      <${Loaded} answer=${answer}>
        ${(page) => html`
          <div class="tools">
            <span class="muted">${page.chapter?.label ?? page.path} · ${lengthOf(page.words)}</span>
            ${page.editable && html`<button class="small" onClick=${edit}>${t("Edit")}</button>`}
          </div>
          <${Heading} page=${page} />
          <${Page} page=${page} findings=${findings} cited=${cited} chosen=${here.finding} linkOfName=${linkOfName}
            onFinding=${(finding) => amend({ finding, name: null })} />
          ${!page.paragraphs.length && html`<${Empty}>${t("Nothing is written here yet.")}<//>`}
          ${
            at >= 0 &&
            html`<nav class="turn">${neighbour(chapters[at - 1], "prev", t("Previous"))}${neighbour(chapters[at + 1], "next", t("Next"))}</nav>`
          }
        `}
      <//>
    </article>
    <aside class="margin ${here.name || chosen ? "open" : ""}">
      ${
        here.name
          ? html`<${NameSheet} key=${here.name} name=${here.name} chapter=${chapters[at]} />`
          : html`<${Loaded} answer=${checked} waiting=${served("Checking")}>
            ${() => findings.length > 0 && html`<${Slips} findings=${findings} path=${path} chosen=${chosen} />`}
          <//>`
      }
    </aside>
  `;
}

/** "Chapter 3: The Ferry" is set as a small line over a large one. */
export function Heading({ page: { heading, chapter }, title = chapter?.title }) {
  if (!heading) return null;
  const over =
    title && heading.endsWith(title) ? heading.slice(0, -title.length).replace(/[\s.:：、—–-]+$/, "") : "";
  return html`
    <h1 class="heading story" lang=${bookLanguage.get()}>${over && html`<small>${over}</small> `}${over ? title : heading}</h1>
  `;
}

function NameSheet({ name, chapter }) {
  const button = useRef();
  useEffect(() => {
    const opener = document.activeElement;
    const onKeyDown = (event) => event.key === "Escape" && amend({ name: null });
    button.current.focus({ preventScroll: true });
    addEventListener("keydown", onKeyDown);
    return () => {
      removeEventListener("keydown", onKeyDown);
      if (opener?.matches(".name")) opener.focus({ preventScroll: true });
    };
  }, []);
  return html`
    <div class="row">
      <p class="label">${chapter && t("As of {label}", chapter)}</p>
      <button class="quiet small" ref=${button} onClick=${() => amend({ name: null })}>${t("Close")}</button>
    </div>
    <${Sheet} name=${name} asOf=${chapter?.id} linkOfName=${linkOfName} onName=${(now) => amend({ name: now })} />
  `;
}

function Slips({ findings, path, chosen }) {
  const lineOf = (finding) => sidesIn(path, finding)[0]?.line;
  return html`
    <p class="label">${t("{n} finding here|{n} findings here", { n: findings.length })}</p>
    ${findings
      .toSorted((a, b) => lineOf(a) - lineOf(b))
      .map(
        (finding) => html`
        <article class="finding note ${finding === chosen ? "card" : ""}" key=${finding.id}>
          <button class="plain" aria-expanded=${finding === chosen} onClick=${() => amend({ finding: finding === chosen ? null : finding.id })}>
            <span class="label category">${categoryOf(finding.category)}</span>
            ${finding.at.path !== path && html`<small>${t("Contradicted in {label}:", finding.at)}</small>`}
            <span lang=${bookLanguage.get()}>${finding.message}</span>
          </button>
          ${finding === chosen && html`<${Sides} finding=${finding} /><${Rulings} finding=${finding} />`}
        </article>
      `,
      )}
  `;
}
