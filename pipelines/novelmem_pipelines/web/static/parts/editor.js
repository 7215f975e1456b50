// Editing a text. What is typed is kept in the browser until it is saved, and a save notices an outside edit.
import { change, useAction, useAnswer } from "../api.js";
import { html, useLayoutEffect, useRef, useState } from "../ui.js";
import { bookLanguage, t } from "../words.js";
import { Loaded, Problem, Story } from "./basics.js";

const keyOf = (folder, address) => `unsaved ${folder} ${address}`;

export const isUnsaved = (folder, address) => keyOf(folder, address) in localStorage;

/** `address` is where the API reads and saves the text. */
export function useDocument(folder, address) {
  const key = keyOf(folder, address);
  const stored = useAnswer(address);
  const [edit, setEdit] = useState(() => JSON.parse(localStorage.getItem(key)));
  const [saved, setSaved] = useState(null);
  const saving = useAction();
  const now = useRef({ edit, saves: Promise.resolve() }).current;
  now.fetched = stored.data;
  // The last save stands until the server has told of a later text.
  const base =
    saved && (saved.over === stored.data || saved.version === stored.data?.version) ? saved : stored.data;

  function keep(next) {
    setEdit((now.edit = next));
    if (next) localStorage.setItem(key, JSON.stringify(next));
    else localStorage.removeItem(key);
  }

  async function send(instead) {
    const sent = now.edit;
    if (!sent) return;
    const text = instead ?? sent.text;
    try {
      const { version } = await change("PUT", address, {
        text,
        version: sent.version,
        settles: sent.clash?.kept,
      });
      setSaved({ text, version, over: now.fetched });
      keep(now.edit === sent ? null : now.edit && { text: now.edit.text, version });
    } catch (error) {
      const { current, kept } = error;
      if (current)
        keep({ ...sent, ...now.edit, version: current.version, clash: { kept, theirs: current.text } });
      throw error;
    }
  }

  // One at a time, or a save would take the one before it for an outside edit.
  const save = (instead) => (now.saves = now.saves.catch(() => {}).then(() => send(instead)));

  return {
    stored,
    saving,
    save,
    text: edit?.text ?? base?.text,
    changed: Boolean(edit),
    clash: edit?.clash,
    type: (text) => keep({ version: base?.version, ...now.edit, text }),
    discard: () => keep(null),
  };
}

export function Writable({ document, label, line, ...rest }) {
  const { text, clash, saving, save, type } = document;
  const field = useRef();
  useLayoutEffect(() => {
    if (!line) return;
    const offset = text.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    field.current.setSelectionRange(offset, offset);
    field.current.focus();
  }, []);
  function onKeyDown(event) {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!clash) saving.act(save);
  }
  const shared = { class: "story", lang: bookLanguage.get() };
  return html`
    ${
      clash
        ? html`<div class="problem" role="alert">
          <p>${t("This text was changed elsewhere while you were editing. Both versions are kept: yours is in {kept}.", clash)}</p>
          <${News} mine=${text} theirs=${clash.theirs} />
          <div class="actions">
            <button onClick=${() => saving.act(save)}>${t("Use mine")}</button>
            <button onClick=${() => saving.act(() => save(clash.theirs))}>${t("Use the other")}</button>
          </div>
        </div>`
        : html`<${Problem} error=${saving.error} />`
    }
    <div class="writable ${clash ? "sides" : ""}">
      <label>
        <span class=${clash ? "label" : "unseen"}>${clash ? t("Mine") : label}</span>
        <textarea ...${rest} ...${shared} ref=${field} value=${text} onKeyDown=${onKeyDown} onInput=${(e) => type(e.target.value)} />
      </label>
      ${
        clash &&
        html`<label><span class="label">${t("The other")}</span><textarea ...${shared} readonly value=${clash.theirs} /></label>`
      }
    </div>
  `;
}

/** The paragraphs that only the other version has. */
function News({ mine, theirs }) {
  const known = new Set(mine.split("\n"));
  const news = theirs.split("\n").filter((line) => line.trim() && !known.has(line));
  if (!news.length) return null;
  return html`<div class="news"><h3>${t("Only in the other")}</h3>${news.map((line) => html`<${Story} as="p" text=${line} />`)}</div>`;
}

export function Editor({ folder, address, line = 1, onClose }) {
  const document = useDocument(folder, address);
  const { changed, clash, saving } = document;
  const finish = () => saving.act(() => document.save().then(onClose));
  function discard() {
    if (!confirm(t("Discard what you have typed since the last save?"))) return;
    document.discard();
    onClose();
  }
  // A file that has been moved meanwhile must not take the typed text out of reach.
  const answer = changed ? { data: true, stale: false } : document.stored;
  return html`
    <div class="editor">
      <div class="tools">
        <span class="muted" role="status">${saving.busy ? `${t("Saving")}…` : changed ? t("Not saved yet") : t("Saved")}</span>
        ${changed && html`<button class="quiet" onClick=${discard}>${t("Discard")}</button>`}
        ${!clash && html`<button class="primary" onClick=${finish}>${changed ? t("Save") : t("Done")}</button>`}
      </div>
      <${Loaded} answer=${answer}>${() => html`<${Writable} document=${document} label=${t("Text")} line=${line} />`}<//>
    </div>
  `;
}
