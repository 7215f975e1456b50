// The summary tree: the book, its arcs, their chapters or topics, and their scenes.
import { useAnswer } from "../../api.js";
import { Choice, Cite, Empty, Loaded, Quote, Story } from "../../parts/basics.js";
import { amend } from "../../places.js";
import { html, useState } from "../../ui.js";
import { listed, spanOf, t } from "../../words.js";

export function Tree({ here: { topics }, asOf }) {
  const answer = useAnswer("tree", { as_of: asOf });
  const options = [
    ["", t("By chapter")],
    ["true", t("By topic")],
  ];
  return html`
    <div class="row filters">
      <p class="muted">${t("In the book’s own sentences, until a model has read it.")}</p>
      <${Choice} label=${t("Arcs")} value=${topics} options=${options} onChange=${(each) => amend({ topics: each })} />
    </div>
    <${Loaded} answer=${answer}>
      ${({ book, arcs }) =>
        arcs.length
          ? html`<div class="tree">
              <section><${Story} as="h2" text=${book.title} /><${Lines} summary=${book} /></section>
              <section class="card">${arcs.map((arc, at) => html`<${Arc} key=${arc.first.id} arc=${arc} first=${!at} topics=${topics} asOf=${asOf} />`)}</section>
            </div>`
          : html`<${Empty}>${t("Nothing yet.")}<//>`}
    <//>
  `;
}

function Arc({ arc, first, topics, asOf }) {
  const [isOpen, setOpen] = useState(first);
  const answer = useAnswer(isOpen && "summary", { arc: arc.first.id, topics, as_of: asOf });
  return html`
    <details open=${isOpen} onToggle=${(event) => setOpen(event.currentTarget.open)}>
      <summary><${Story} text=${spanOf(arc)} /></summary>
      ${isOpen && html`<${Loaded} answer=${answer}>${(summary) => html`<${Branch} summary=${summary} />`}<//>`}
    </details>
  `;
}

function Branch({ summary }) {
  // A chapter of one scene would only say the same again.
  const children = summary.level === "chapter" && summary.children.length < 2 ? [] : summary.children;
  return html`
    <${Lines} summary=${summary} />
    ${children.map(
      (child) => html`
        <details>
          <summary><${Story} text=${child.title} /><small>${listed(child.people.slice(0, 3))}</small></summary>
          <${Branch} summary=${child} />
        </details>
      `,
    )}
  `;
}

function Lines({ summary: { extractive, text, sources } }) {
  if (extractive) return sources.map((source) => html`<${Quote} source=${source} />`);
  const lines = text.split("\n");
  return lines.map((line, at) => {
    const source = sources[lines.length === sources.length ? at : 0];
    const own = source ? line.replace(` (${source.label})`, "").replace(`（${source.label}）`, "") : line;
    return html`<p class="quote"><${Story} text=${own} /> ${source && html`<${Cite} source=${source} />`}</p>`;
  });
}
