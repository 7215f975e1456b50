// One finding: what is wrong, its two sides, and the author's ruling.
import { change, useAction } from "../api.js";
import { html } from "../ui.js";
import { bookLanguage, t } from "../words.js";
import { Cite, Problem, Story, sayNoted } from "./basics.js";

export const categoryOf = (category) =>
  ({
    life: t("Life and death"),
    item: t("Objects"),
    appearance: t("Appearance"),
    number: t("Numbers"),
    relation: t("Relations"),
    name: t("Names"),
    knowledge: t("Who knows what"),
    world: t("Rules of the world"),
    time: t("Time"),
    rank: t("Rank"),
    repeat: t("Repetition"),
    thread: t("Threads"),
    viewpoint: t("Viewpoint"),
    tense: t("Tense"),
  })[category] ?? category;

const rulings = () => ({
  "earlier is canon": t("The earlier is right"),
  "later is canon": t("The later is right"),
  intended: t("Intended"),
  "not an error": t("Not an error"),
});

function Side({ label, sources, stress }) {
  return html`
    <div class="side">
      ${sources.map(
        (source, at) => html`
          <p class="label">${at ? t("Also") : label} · <${Cite} source=${source} /></p>
          <${Story} as="blockquote" text=${source.quote} stress=${stress} />
        `,
      )}
    </div>
  `;
}

export function Sides({ finding: { at, evidence, recurs, message } }) {
  // The words that the message puts in quotes are those that differ.
  const stress = [...message.matchAll(/“([^”]{1,40})”/g)].map((found) => found[1]);
  const earlier = evidence.filter(
    (side) => side.quote !== at.quote || side.path !== at.path || side.line !== at.line,
  );
  return html`
    <div class="sides">
      ${earlier.length > 0 && html`<${Side} label=${t("Earlier")} sources=${earlier} stress=${stress} />`}
      <${Side} label=${t("Later")} sources=${[at]} stress=${stress} />
    </div>
    ${
      recurs.length > 0 &&
      html`<p class="recurs muted">${t("Again in")} ${recurs.slice(0, 12).map((source) => html`<${Cite} source=${source} />`)}</p>`
    }
  `;
}

export function Rulings({ finding }) {
  const { act, busy, error } = useAction();
  const oneSided = finding.category === "repeat" || finding.evidence[0].quote === finding.at.quote;
  const rule = (ruling) =>
    act(async () => {
      const { notes } = await change("POST", `findings/${finding.id}/ruling`, { ruling });
      sayNoted(t("Resolved, and noted in MEMORY.md."), notes);
      document.querySelector("main").focus({ preventScroll: true });
    });
  return html`
    <div class="actions" role="group" aria-label=${t("Resolve")} aria-busy=${Boolean(busy)}>
      ${Object.entries(rulings())
        .filter(([ruling]) => !(oneSided && ruling.endsWith("canon")))
        .map(
          ([ruling, label]) =>
            html`<button class="small" aria-pressed=${finding.ruling === ruling} onClick=${() => rule(ruling)}>${label}</button>`,
        )}
    </div>
    <${Problem} error=${error} />
  `;
}

export const Finding = ({ finding }) => html`
  <article class="finding card">
    <p class="label">
      <span class="category">${categoryOf(finding.category)}</span>
      ${finding.found_by !== "rule" && ` · ${t("seen by the model")}`}
    </p>
    <h2 lang=${bookLanguage.get()}>${finding.message}</h2>
    <${Sides} finding=${finding} />
    <${Rulings} finding=${finding} />
  </article>
`;
