// The timeline and the threads.
import { useAnswer, useListing } from "../../api.js";
import { Choice, Cite, Listed, Story } from "../../parts/basics.js";
import { amend } from "../../places.js";
import { html } from "../../ui.js";
import { bookLanguage, listed, t } from "../../words.js";

export function Timeline({ here: { name }, asOf }) {
  const answer = useListing("timeline", { name, as_of: asOf }, 60);
  const people = useAnswer("cast", { kind: "person", limit: 40, as_of: asOf }).data?.items ?? [];
  const options = [["", t("Everyone")], ...people.map((person) => [person.name, person.name])];
  return html`
    <div class="row filters">
      <p class="muted">${t("The main events, in the order that they are told.")}</p>
      <${Choice} label=${t("Of")} value=${name} options=${options} onChange=${(each) => amend({ name: each })} />
    </div>
    <${Listed} answer=${answer} about=${name} empty=${t("Nothing yet.")}>
      ${(moments) => html`
        <ol class="timeline">
          ${moments.map(({ text, people: who, place, time, flashback, source }, at) => {
            const about = [listed(who), place, time, flashback && t("flashback")].filter(Boolean).join(" · ");
            const opens = source.label !== moments[at - 1]?.source.label;
            return html`
              <li class=${opens ? "opens" : ""}>
                <b lang=${bookLanguage.get()}>${opens && source.label}</b>
                <div>
                  <${Cite} source=${source}><${Story} text=${text} /><//>
                  ${about && html`<p class="muted">${about}</p>`}
                </div>
              </li>
            `;
          })}
        </ol>
      `}
    <//>
  `;
}

export function Threads({ here: { state }, asOf }) {
  const answer = useListing("threads", { state, as_of: asOf }, 30);
  const states = {
    planted: t("Planted"),
    advanced: t("Taken up"),
    "paid off": t("Paid off"),
    dormant: t("Dormant"),
  };
  const options = [
    ["", t("All")],
    ["open", t("Under way")],
    ["dormant", states.dormant],
    ["paid off", states["paid off"]],
  ];
  return html`
    <div class="row filters">
      <p class="muted">${t("What the story has promised, and where it took each promise up.")}</p>
      <${Choice} label=${t("Show")} value=${state} options=${options} onChange=${(each) => amend({ state: each })} />
    </div>
    <${Listed} answer=${answer} empty=${t("Nothing yet.")}>
      ${(threads) => html`
        <ol class="threads">
          ${threads.map(
            (thread) => html`
              <li>
                <span class="tag ${thread.state.replace(" ", "-")}">${states[thread.state]}</span>
                <div>
                  <${Story} as="p" text=${thread.title} />
                  <p class="trail">
                    ${thread.steps.map(({ step, source }) => html`<span title="${states[step]}: ${source.quote}"><${Cite} source=${source} /></span>`)}
                  </p>
                </div>
              </li>
            `,
          )}
        </ol>
      `}
    <//>
  `;
}
