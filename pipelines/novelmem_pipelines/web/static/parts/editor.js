// Editing a text. What is typed is kept in the browser until it is saved, and a save notices an outside edit.
import { change, useAction, useAnswer } from "../api.js";
import { html, useLayoutEffect, useRef, useState } from "../ui.js";
import { bookLanguage, t } from "../words.js";
import { Loaded, Problem } from "./basics.js";

const keyOf = (folder, address) => `unsaved ${folder} ${address}`;

export const isUnsaved = (folder, address) => keyOf(folder, address) in localStorage;

/** `address` is where the API reads and saves the text. */
export function useDocument(folder, address) {
  const key = keyOf(folder, address);
  const stored = useAnswer(address);
  const [edit, setEdit] = useState(() => JSON.parse(localStorage.getItem(key)));
  const [saved, setSaved] = useState(null);
  const saving = useAction();
  const typed = useRef(edit);
  // Until the server has been asked again, the answer to the last save is the newer.
  const base = saved && saved.over === stored.data ? saved.document : stored.data;

  function keep(next) {
    setEdit((typed.current = next));
    if (next) localStorage.setItem(key, JSON.stringify(next));
    else localStorage.removeItem(key);
  }

  async function save(text = edit?.text) {
    if (!edit) return;
    try {
      const document = await change("PUT", address, { text, version: edit.version, settles: edit.clash?.kept });
      setSaved({ document, over: stored.data });
      keep(typed.current === edit ? null : { text: typed.current.text, version: document.version });
    } catch (error) {
      if (error.current) keep({ ...typed.current, version: error.current.version, clash: { kept: error.kept, theirs: error.current.text } });
      throw error;
    }
  }

  return {
    stored,
    saving,
    save,
    text: edit?.text ?? base?.text,
    changed: Boolean(edit),
    clash: edit?.clash,
    type: (text) => keep({ version: base.version, ...edit, text }),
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
    saving.act(save);
  }
  const shared = { class: "story", lang: bookLanguage.get() };
  return html`
    ${clash
      ? html`<div class="problem" role="alert">
          <p>${t("This text was changed elsewhere while you were editing. Both versions are kept: yours is in {kept}.", clash)}</p>
          <div class="actions">
            <button onClick=${() => saving.act(save)}>${t("Use mine")}</button>
            <button onClick=${() => saving.act(() => save(clash.theirs))}>${t("Use the other")}</button>
          </div>
        </div>`
      : html`<${Problem} error=${saving.error} />`}
    <div class="writable ${clash ? "sides" : ""}">
      <label>
        <span class=${clash ? "label" : "unseen"}>${clash ? t("Mine") : label}</span>
        <textarea ...${rest} ...${shared} ref=${field} value=${text} onKeyDown=${onKeyDown} onInput=${(e) => type(e.target.value)} />
      </label>
      ${clash &&
      html`<label><span class="label">${t("The other")}</span><textarea ...${shared} readonly value=${clash.theirs} /></label>`}
    </div>
  `;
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
