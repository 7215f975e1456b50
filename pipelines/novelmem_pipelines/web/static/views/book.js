// The book as a whole: how it stands, its model, and what can be taken away.
import { useAction, useAnswer } from "../api.js";
import { isGoing, start } from "../live.js";
import { Problem, Story } from "../parts/basics.js";
import { Model } from "../parts/model.js";
import { Run, useRun } from "../parts/run.js";
import { linkTo } from "../places.js";
import { html } from "../ui.js";
import { costOf, lengthOf, t } from "../words.js";

export function Book({ status, folder, tally }) {
  const next = status.chapters
    ? [
        ["manuscript", t("Read the manuscript")],
        ...(tally?.open ? [["findings", t("See {n} finding|See {n} findings", { n: tally.open })]] : []),
      ]
    : [["write", t("Write the first chapter")]];
  return html`
    <div class="column book">
      <${Story} as="h1" text=${status.title} />
      <p class="lead">${t("{n} chapter|{n} chapters", { n: status.chapters })} · ${lengthOf(status.words)}</p>
      <div class="actions">
        ${next.map(([view, label], at) => html`<a class="button ${at ? "" : "primary"}" href=${linkTo({ view })}>${label}</a>`)}
      </div>
      ${status.doubts.map((doubt) => html`<p class="notice">${doubt}</p>`)}
      <section>
        <h2>${t("Model")}</h2>
        <p class="muted">${t("Search, the story bible and the check work without one. With one, novelmem reads more closely, answers questions and writes. Any OpenAI-compatible server will do, and your text is sent to it.")}</p>
        <${Model} />
      </section>
      ${status.model && status.chapters > 0 && html`<${Reading} status=${status} />`}
      <${Spending} />
      <section>
        <h2>${t("Download")}</h2>
        <dl class="downloads">
          ${[
            [t("Manuscript"), { docx: "Word", epub: "EPUB", md: "Markdown" }],
            [t("Story bible"), { "bible-html": t("Web page"), "bible-md": "Markdown" }],
            [t("Lorebook"), { sillytavern: "SillyTavern", novelai: "NovelAI" }],
          ].map(
            ([title, formats]) => html`
              <dt>${title}</dt>
              <dd>${Object.entries(formats).map(([format, label]) => html`<a href="/api/exports/${format}" download>${label}</a>`)}</dd>
            `,
          )}
        </dl>
        <p class="muted">${t("The book’s own files are in {folder}.", { folder })}</p>
      </section>
    </div>
  `;
}

function Reading({ status }) {
  const run = useRun(["read"]);
  const { act, error } = useAction();
  return html`
    <section>
      <h2>${t("Close reading")}</h2>
      <p class="muted">${t("The model has read {read} of {chapters} chapters. You see the cost before it starts.", status)}</p>
      ${
        status.read < status.chapters &&
        !isGoing(run) &&
        html`<div class="actions"><button onClick=${() => act(() => start("read", { confirm: true }))}>${t("Have it read the rest")}</button></div>`
      }
      <${Problem} error=${error ?? Object.values(run?.result?.failed ?? {})[0]} />
      <${Run} run=${run} />
    </section>
  `;
}

function Spending() {
  const spent = useAnswer("costs").data ?? [];
  if (!spent.length) return null;
  const sum = (field) => spent.reduce((total, { cost }) => total + (cost[field] ?? 0), 0);
  const total = Object.fromEntries(
    ["calls", "prompt_tokens", "completion_tokens"].map((field) => [field, sum(field)]),
  );
  return html`<section><h2>${t("Spent so far")}</h2><p>${costOf({ ...total, money: sum("money") || null })}</p></section>`;
}
