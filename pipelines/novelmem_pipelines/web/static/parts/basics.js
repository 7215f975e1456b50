// The small pieces that every view uses.
import { change } from "../api.js";
import { say } from "../live.js";
import { linkToSource } from "../places.js";
import { html } from "../ui.js";
import { bookLanguage, served, t } from "../words.js";

export const Problem = ({ error }) =>
  error && html`<p class="problem" role="alert">${served(error.message ?? error)}</p>`;

export const Waiting = ({ children }) =>
  html`<p class="waiting" aria-busy="true">${children ?? t("Loading")}…</p>`;

export const Empty = ({ children }) => html`<p class="empty">${children}</p>`;

/** Its child is a function, which is given the answer once there is one. `about` is a name that was asked for. */
export function Loaded({ answer, waiting, about, children }) {
  if (about && answer.error?.message.includes(`“${about}”`)) {
    return html`<${Empty}>${t("By this chapter, nobody and nothing is called “{about}”.", { about })}<//>`;
  }
  if (answer.error) return html`<${Problem} error=${answer.error} />`;
  if (answer.data === undefined) return html`<${Waiting}>${waiting}<//>`;
  return html`<div class="loaded" aria-busy=${answer.stale}>${children(answer.data)}</div>`;
}

/** Its child is a function, which is given the items so far. */
export const Listed = ({ answer, empty, children, ...rest }) => html`
  <${Loaded} answer=${answer} ...${rest}>
    ${({ items, total }) => html`
      ${total ? children(items) : html`<${Empty}>${empty}<//>`}
      ${
        items.length < total &&
        html`<button class="more" onClick=${answer.more}>${t("Show more ({n} left)", { n: total - items.length })}</button>`
      }
    `}
  <//>
`;

/** Words of the book, in its language and face, with Markdown's italics shown as such. */
export function Story({ as = "span", text, stress = [], ...rest }) {
  const pieces = text.split(/(?<![*\\])\*+([^\s*](?:[^*]*[^\s*\\])?)\*+/);
  const shown = pieces.map((piece, at) => {
    // A quote may begin or end inside italics, and then has one of their marks alone.
    const words = stressed(
      piece
        .replace(/(?<=[^\s\\*])\*+(?=\s|$)|(?<=^|\s)\*+(?=[^\s*])/g, "")
        .replace(/\\([*_#[\]<>`\\])/g, "$1"),
      stress,
    );
    return at % 2 ? html`<em>${words}</em>` : words;
  });
  return html`<${as} ...${rest} class="story ${rest.class ?? ""}" lang=${bookLanguage.get()}>${shown}<//>`;
}

function stressed(text, words) {
  if (!words.length) return text;
  const any = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const whole = bookLanguage.get() === "zh" ? `(${any})` : `(?<!\\p{L})(${any})(?!\\p{L})`;
  return text
    .split(new RegExp(whole, "iu"))
    .map((piece, at) => (at % 2 ? html`<mark>${piece}</mark>` : piece));
}

export const Cite = ({ source, children }) =>
  html`<a class="cite" lang=${bookLanguage.get()} href=${linkToSource(source)}>${children ?? source.label}</a>`;

export const Quote = ({ source }) => html`
  <p class="quote"><${Story} text=${source.quote} /> <${Cite} source=${source} /></p>
`;

export const Field = ({ label, hint, children }) => html`
  <label class="field"><span>${label}</span>${children}${hint && html`<small>${hint}</small>`}</label>
`;

/** `options` are pairs of a value and its label. */
export const Choice = ({ label, value, options, onChange }) => html`
  <label class="choice">
    <span>${label}</span>
    <select value=${value ?? ""} onChange=${(event) => onChange(event.target.value)}>
      ${options.map(([each, words]) => html`<option value=${each}>${words}</option>`)}
    </select>
  </label>
`;

/** Says that notes were written, and offers to retire them. */
export function sayNoted(words, notes) {
  const operations = notes.filter((note) => !note.retired).map(({ id }) => ({ op: "forget", id }));
  say(
    words,
    notes.some((note) => note.retired) ? null : () => change("POST", "memories/batch", { operations }),
  );
}
