// The author's own canon and rulings, which are the entries of MEMORY.md.
import { change, useAction, useListing } from "../../api.js";
import { Field, Listed, Problem, Quote, Story } from "../../parts/basics.js";
import { html, submitted, useRef } from "../../ui.js";
import { bookLanguage, t } from "../../words.js";

export function Notes() {
  const answer = useListing("notes", {}, 100);
  const { act, error, result } = useAction();
  const form = useRef();
  const remember = ({ text, since, reveal }) =>
    act(async () => {
      const remembered = await change("POST", "notes", {
        text,
        since: since || null,
        reveal: reveal || null,
      });
      form.current?.reset();
      return remembered;
    });
  const bounds = ({ since, until, reveal }) =>
    [
      since && t("from chapter {since}", { since }),
      until && t("until chapter {until}", { until }),
      reveal && t("secret until chapter {reveal}", { reveal }),
    ].filter(Boolean);
  return html`
    <div class="tree">
      <section>
        <${Listed} answer=${answer} empty=${t("What you note here outranks the text, and every writer is told of it when it matters.")}>
          ${(notes) => html`
            <ul class="facts notes">
              ${notes.map(
                (note) => html`
                  <li class=${note.retired ? "past" : ""}>
                    <div>
                      <${Story} as="p" text=${note.text} />
                      <p class="muted">${[note.id, ...bounds(note), ...(note.retired ? [t("retired")] : [])].join(" · ")}</p>
                    </div>
                    ${
                      !note.retired &&
                      html`<button class="quiet small" aria-label="${t("Retire")}: ${note.id}"
                      onClick=${() => act(() => change("DELETE", `notes/${encodeURIComponent(note.id)}`))}>${t("Retire")}</button>`
                    }
                  </li>
                `,
              )}
            </ul>
          `}
        <//>
      </section>
      <form class="card" ref=${form} onSubmit=${submitted(remember)}>
        <${Field} label=${t("Something to remember")}><textarea name="text" required rows="3" lang=${bookLanguage.get()} /><//>
        <div class="fields">
          <${Field} label=${t("From chapter")}><input name="since" /><//>
          <${Field} label=${t("Secret until chapter")}><input name="reveal" /><//>
        </div>
        <div class="actions"><button class="primary">${t("Remember")}</button></div>
        <${Problem} error=${error} />
        ${
          result?.clashes?.length > 0 &&
          html`<h3>${t("It goes against")}</h3>${result.clashes.map((source) => html`<${Quote} source=${source} />`)}`
        }
      </form>
    </div>
  `;
}
