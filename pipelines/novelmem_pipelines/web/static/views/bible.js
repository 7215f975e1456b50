// The story bible. One slider sets the chapter that all of it is read as of.
import { useAnswer } from "../api.js";
import { Loaded } from "../parts/basics.js";
import { amend, linkTo } from "../places.js";
import { html, useSettled } from "../ui.js";
import { bookLanguage, t, withinPart } from "../words.js";
import { Appearances } from "./bible/appearances.js";
import { Circle } from "./bible/circle.js";
import { Notes } from "./bible/notes.js";
import { Sheets } from "./bible/sheets.js";
import { Threads, Timeline } from "./bible/story.js";
import { Tree } from "./bible/tree.js";

const TABS = {
  sheets: [Sheets, () => t("Sheets")],
  circle: [Circle, () => t("Relationships")],
  appearances: [Appearances, () => t("Who appears where")],
  timeline: [Timeline, () => t("Timeline")],
  threads: [Threads, () => t("Threads")],
  tree: [Tree, () => t("Summaries")],
  notes: [Notes, () => t("Notes")],
};

export function Bible({ here }) {
  const answer = useAnswer("chapters");
  const asOf = useSettled(here.as_of, 150);
  const tab = here.tab in TABS ? here.tab : "sheets";
  const linkOfName = (name) => linkTo({ view: "bible", name, as_of: here.as_of });
  return html`
    <div class="column widest bible">
      <div class="row">
        <h1>${t("Story bible")}</h1>
        <${Loaded} answer=${answer}>${(chapters) => tab !== "notes" && chapters.length > 1 && html`<${Slider} chapters=${chapters} asOf=${here.as_of} />`}<//>
      </div>
      <div class="tabs">
        <nav aria-label=${t("Story bible")}>
          ${Object.entries(TABS).map(
            ([name, [, label]]) =>
              html`<a href=${linkTo({ view: "bible", tab: name, as_of: here.as_of })} aria-current=${name === tab ? "page" : null}>${label()}</a>`,
          )}
        </nav>
      </div>
      <${TABS[tab][0]} here=${here} asOf=${asOf} linkOfName=${linkOfName} />
    </div>
  `;
}

function Slider({ chapters, asOf }) {
  const last = chapters.length - 1;
  const chosen = chapters.findIndex((chapter) => chapter.id === asOf);
  const at = chosen < 0 ? last : chosen;
  const move = ({ target }) =>
    amend({ as_of: target.valueAsNumber === last ? null : chapters[target.valueAsNumber].id });
  return html`
    <label class="slider">
      <span class="muted">${t("As of")}</span>
      <input type="range" min="0" max=${last} value=${at} aria-valuetext=${chapters[at].label} onInput=${move} />
      <b lang=${bookLanguage.get()} aria-hidden="true"><small>${chapters[at].part}</small>${withinPart(chapters[at])}</b>
    </label>
  `;
}
