// Before a chapter is written: its brief, what the writer will be shown and why, and the cost.
import { useAction, useAnswer } from "../api.js";
import { start } from "../live.js";
import { Cite, Empty, Field, Loaded, Problem, Story } from "../parts/basics.js";
import { Writable, useDocument } from "../parts/editor.js";
import { linkTo } from "../places.js";
import { html, submitted, useEffect, useSettled, useState } from "../ui.js";
import { costOf, figure, served, t } from "../words.js";

export function Brief({ coming, status, folder }) {
  const brief = useDocument(folder, `briefs/${coming.number}`);
  const [words, setWords] = useState(coming.words);
  const estimate = useAnswer(status.model && "estimate", { words: useSettled(words) }, { post: true });
  const { act, error } = useAction();
  const resting = useSettled(brief.text, 900);
  useEffect(
    () => void (brief.changed && !brief.clash && brief.saving.act(brief.save, { queued: true })),
    [resting],
  );
  const begin = (job, fields) => brief.clash || act(() => brief.save().then(() => start(job, fields)));
  return html`
    <div class="commission">
      <form onSubmit=${submitted(() => begin("write", { words, plan_only: true }))}>
        <h1>${t("Chapter {number}", coming)}</h1>
        <div class="row">
          <p class="label">${t("Brief")}</p>
          <span class="muted" role="status">${brief.changed ? t("Not saved yet") : t("Kept in the outline")}</span>
        </div>
        <${Loaded} answer=${brief.stored}>
          ${() => html`<${Writable} document=${brief} label=${t("Brief")} placeholder=${t("What happens in this chapter, and to whom?")} />`}
        <//>
        <${Field} label=${status.language === "zh" ? t("Length, in characters") : t("Length, in words")}>
          <input class="short" type="number" required min="20" max="50000" value=${words} onInput=${(event) => setWords(event.target.valueAsNumber || "")} />
        <//>
        ${estimate.data && html`<p class="cost">${t("With {model}, about {cost}. Revising costs more.", { ...status, cost: costOf(estimate.data) })}</p>`}
        ${
          !status.model &&
          html`<p class="notice">
          ${
            status.language === "zh"
              ? t("No model is named, and the small built-in one can’t write Chinese.")
              : t(
                  "No model is named, so a small built-in one would write: a 3.4 GB download, and only fit for a trial.",
                )
          }${" "}
          <a href="#/book">${t("Name a model")}</a>
        </p>`
        }
        <div class="actions">
          <button class="primary">${t("Plan the chapter")}</button>
          ${status.model && html`<button type="button" onClick=${() => begin("outline")}>${t("Have the model outline ahead")}</button>`}
          <a class="button quiet" href=${linkTo({ view: "manuscript", path: "outline.md" })}>${t("Open the outline")}</a>
        </div>
        <${Problem} error=${error} />
      </form>
      <${Context} chapter=${coming.number} />
    </div>
  `;
}

const sections = () => ({
  core: t("The book"),
  canon: t("Canon"),
  craft: t("Craft"),
  story: t("The story so far"),
  cast: t("Who and what is here"),
  threads: t("Open threads"),
  passages: t("Earlier passages"),
  research: t("Research"),
  latest: t("The latest text"),
});

function Context({ chapter }) {
  const answer = useAnswer("context", { chapter }, { post: true });
  const group = (title, items) => html`
    <details>
      <summary>${title}<small>${figure(items.reduce((sum, item) => sum + item.tokens, 0))}</small></summary>
      ${items.map(
        ({ text, reason, sources }) => html`
          <div class="item">
            <${Story} as="p" text=${text.replace(/^- /, "")} />
            <p class="muted">${t("Why: {reason}", { reason: served(reason) })}${sources.slice(0, 1).map((source) => html` · <${Cite} source=${source} />`)}</p>
          </div>
        `,
      )}
    </details>
  `;
  return html`
    <section class="context card">
      <h2>${t("What the writer will know")}</h2>
      <${Loaded} answer=${answer}>
        ${({ items, left_out, tokens, budget }) => html`
          <p class="muted">${t("{tokens} of {budget} tokens, chosen for this brief. Each scene then gets its own choice.", { tokens, budget })}</p>
          <div class="meter"><i style=${{ width: `${(100 * tokens) / budget}%` }} /></div>
          ${[...Map.groupBy(items, (item) => item.section)].map(([section, own]) => group(sections()[section] ?? section, own))}
          ${left_out.length > 0 && group(t("Left out, for lack of room"), left_out.slice(0, 100))}
          ${!items.length && html`<${Empty}>${t("Nothing yet.")}<//>`}
        `}
      <//>
    </section>
  `;
}
