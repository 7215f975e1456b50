import { useListing } from "../../api.js";
import { Empty, Listed } from "../../parts/basics.js";
import { Sheet, kinds } from "../../parts/sheet.js";
import { amend, linkWith } from "../../places.js";
import { html, useSettled, useState } from "../../ui.js";
import { bookLanguage, figure, t } from "../../words.js";

export function Sheets({ here, asOf }) {
  const [typed, type] = useState("");
  const containing = useSettled(typed);
  const kind = here.kind ?? "person";
  const answer = useListing("cast", { kind: containing ? null : kind, containing, as_of: asOf });
  const name = here.name ?? answer.data?.items[0]?.name;
  const linkOfName = (other) => linkWith({ name: other });
  return html`
    <div class="sheets">
      <div class="roll">
        <input type="search" aria-label=${t("Find a name")} placeholder=${t("Find a name")} onInput=${(event) => type(event.target.value)} />
        <div class="segments" role="group" aria-label=${t("Kind")}>
          ${kinds().map(
            ([each, label]) =>
              html`<button aria-pressed=${!containing && each === kind} onClick=${() => amend({ kind: each, name: null })}>${label}</button>`,
          )}
        </div>
        <nav class="contents" aria-label=${t("Names")}>
          <${Listed} answer=${answer} empty=${t("Nothing was found.")}>
            ${(members) =>
              members.map(
                (member) => html`
                  <a href=${linkOfName(member.name)} aria-current=${[member.name, ...member.aliases].includes(name) ? "page" : null}>
                    <span lang=${bookLanguage.get()}>${member.name}</span><small>${figure(member.mentions)}</small>
                  </a>
                `,
              )}
          <//>
        </nav>
      </div>
      <div>
        ${
          name
            ? html`<${Sheet} key=${name} name=${name} asOf=${asOf} linkOfName=${linkOfName} onName=${(now) => amend({ name: now })} />`
            : answer.data && html`<${Empty}>${t("Names appear here as the story brings them in.")}<//>`
        }
      </div>
    </div>
  `;
}
