// What the memory holds of one name, with the means to correct it.
import { change, useAction, useAnswer, useListing } from "../api.js";
import { html, submitted, useLayoutEffect, useRef, useState } from "../ui.js";
import { bookLanguage, figure, listed, t } from "../words.js";
import { Cite, Field, Listed, Loaded, Problem, Quote, Story, sayNoted } from "./basics.js";

const SHOWN_FACTS = 8;

export const kinds = () => [
  ["person", t("People")],
  ["place", t("Places")],
  ["group", t("Groups")],
  ["thing", t("Things")],
];

/** `onName` is told the name to show after a correction, or nothing if the name is gone. */
export function Sheet({ name, asOf, linkOfName, onName }) {
  const answer = useAnswer("sheet", { name, as_of: asOf });
  const [correcting, setCorrecting] = useState(false);
  const [showsMentions, showMentions] = useState(false);
  return html`
    <${Loaded} answer=${answer} about=${name}>
      ${(sheet) => html`
        <article class="sheet">
          <header>
            <${Story} as="h2" text=${sheet.name} />
            <button class="quiet small" aria-expanded=${correcting} onClick=${() => setCorrecting(!correcting)}>
              ${t("Correct the name")}
            </button>
          </header>
          ${sheet.aliases.length > 0 && html`<${Story} as="p" class="aliases" text=${listed(sheet.aliases)} />`}
          <p class="muted">
            ${t("{n} mention|{n} mentions", { n: sheet.mentions })} · ${t("first in")} <${Cite} source=${sheet.source} />
          </p>
          ${correcting && html`<${NameForm} sheet=${sheet} onDone=${(now) => (setCorrecting(false), onName(now))} />`}
          <${Facts} title=${t("Facts")} facts=${sheet.facts} asOf=${asOf} />
          <${Facts} title=${t("Relations")} facts=${sheet.relations} asOf=${asOf} />
          <${Facts} title=${t("Belongings")} facts=${sheet.belongings} asOf=${asOf} />
          ${
            Object.keys(sheet.companions).length > 0 &&
            html`<h3>${t("Scenes shared with")}</h3>
            <p class="chips">
              ${Object.entries(sheet.companions).map(
                ([other, scenes]) =>
                  html`<a href=${linkOfName(other)}>${other}<small>${figure(scenes)}</small></a>`,
              )}
            </p>`
          }
          ${
            sheet.voice.length > 0 &&
            html`<h3>${t("Voice")}</h3>
            ${sheet.voice.map((source) => html`<${Quote} source=${source} />`)}`
          }
          ${!(sheet.facts.length || sheet.voice.length) && html`<h3>${t("First mention")}</h3><${Quote} source=${sheet.source} />`}
          <details onToggle=${(event) => showMentions(event.target.open)}>
            <summary>${t("Every mention")}</summary>
            ${showsMentions && html`<${Mentions} name=${name} asOf=${asOf} />`}
          </details>
        </article>
      `}
    <//>
  `;
}

function Mentions({ name, asOf }) {
  const answer = useListing("mentions", { name, as_of: asOf }, 20);
  return html`<${Listed} answer=${answer}>${(all) => all.map((source) => html`<${Quote} source=${source} />`)}<//>`;
}

function Facts({ title, facts, asOf }) {
  const [showsAll, showAll] = useState(false);
  const ordered = [...facts.filter((fact) => fact.current), ...facts.filter((fact) => !fact.current)];
  const hidden = showsAll || facts.length < SHOWN_FACTS + 3 ? 0 : facts.length - SHOWN_FACTS;
  if (!facts.length) return null;
  return html`
    <h3>${title}</h3>
    <ul class="facts">
      ${ordered.slice(0, facts.length - hidden).map((fact) => html`<${Fact} key=${JSON.stringify(fact)} fact=${fact} asOf=${asOf} />`)}
    </ul>
    ${hidden > 0 && html`<button class="quiet small" onClick=${() => showAll(true)}>${t("Show more ({n} left)", { n: hidden })}</button>`}
  `;
}

function Fact({ fact, asOf }) {
  const [isOpen, setOpen] = useState(false);
  const { act, error } = useAction();
  const field = useRef();
  useLayoutEffect(() => field.current?.focus(), [isOpen]);
  const { path, line } = fact.source;
  const correct = ({ truth, strike }) =>
    act(async () => {
      const asked = { fact: fact.text, path, line, as_of: asOf, truth: strike ? "" : truth };
      sayNoted(t("Corrected, and noted in MEMORY.md."), await change("POST", "facts/corrections", asked));
      setOpen(false);
    });
  return html`
    <li class=${fact.current ? "" : "past"}>
      <p>
        <${Story} text=${fact.text} />${" "}
        ${fact.speaker && html`<small>${t("says {speaker}", fact)} ·</small> `}
        <${Cite} source=${fact.source} />
        ${fact.until && html` <small>${t("until")}</small> <${Cite} source=${fact.until} />`}
      </p>
      <button class="quiet small" aria-expanded=${isOpen} aria-label="${t("Correct")}: ${fact.text}" onClick=${() => setOpen(!isOpen)}>
        ${t("Correct")}
      </button>
      ${
        isOpen &&
        html`<form class="inset" onSubmit=${submitted(correct)}>
        <${Quote} source=${fact.source} />
        <${Field} label=${t("What is true")} hint=${t("The words above stop counting as canon. Your text isn’t changed.")}>
          <input name="truth" ref=${field} lang=${bookLanguage.get()} defaultValue=${fact.text} required />
        <//>
        <div class="actions">
          <button class="primary small">${t("Save")}</button>
          <button class="small" name="strike" value="yes" formnovalidate>${t("Just remove it")}</button>
        </div>
        <${Problem} error=${error} />
      </form>`
      }
    </li>
  `;
}

function NameForm({ sheet, onDone }) {
  const [verb, setVerb] = useState("rename");
  const { act, error } = useAction();
  const verbs = {
    rename: t("Show it under another name"),
    merge: t("It is the same as another name"),
    ...(sheet.aliases.length ? { split: t("One of its names is someone else") } : {}),
    ignore: t("It isn’t a name at all"),
  };
  const rule = ({ other }) =>
    act(async () => {
      const names = {
        rename: [sheet.name, other],
        merge: [sheet.name, other],
        split: [other],
        ignore: [sheet.name],
      }[verb];
      sayNoted(t("Corrected, and noted in MEMORY.md."), [
        await change("POST", "cast/rulings", { verb, names }),
      ]);
      onDone(verb === "ignore" ? null : verb === "rename" ? (sheet.aliases[0] ?? sheet.name) : sheet.name);
    });
  return html`
    <form class="inset" onSubmit=${submitted(rule)}>
      <${Field} label=${t("What is wrong")}>
        <select value=${verb} onChange=${(event) => setVerb(event.target.value)}>
          ${Object.entries(verbs).map(([value, label]) => html`<option value=${value}>${label}</option>`)}
        </select>
      <//>
      ${
        verb !== "ignore" &&
        html`<${Field} label=${t("The other name")}>
        ${
          verb === "split"
            ? html`<select name="other">${sheet.aliases.map((alias) => html`<option>${alias}</option>`)}</select>`
            : html`<input name="other" required lang=${bookLanguage.get()} />`
        }
      <//>`
      }
      <div class="actions"><button class="primary small">${t("Save")}</button></div>
      <${Problem} error=${error} />
    </form>
  `;
}
