// A run as it goes: its step, its notices, its question about cost, and how it ended.
import { request } from "../api.js";
import { isGoing, run, say } from "../live.js";
import { html } from "../ui.js";
import { costOf, t, served } from "../words.js";
import { Problem } from "./basics.js";

/** The latest run, if it is one of these jobs. */
export function useRun(jobs) {
  const latest = run.use();
  return jobs.includes(latest?.job) ? latest : null;
}

export function Run({ run: shown, canStop = true }) {
  if (!shown) return null;
  const { id, state, task, done, total, notices, estimate, error } = shown;
  const ask = (method, path) => () => request(method, path).catch((failure) => say(failure.message));
  const step = state === "stopping" ? t("Stopping") : served(task) || t("Working");
  return html`
    <div class="run">
      ${
        isGoing(shown) &&
        html`<div class="card">
        <div class="row">
          <p role="status">${state === "asking" ? t("This will take about {cost}.", { cost: costOf(estimate) }) : `${step}…`}</p>
          ${state !== "asking" && total > 1 && html`<span class="muted">${done} / ${total}</span>`}
          ${state === "asking" && html`<button class="primary small" onClick=${ask("POST", `runs/${id}/confirm`)}>${t("Go on")}</button>`}
          ${canStop && html`<button class="small" onClick=${ask("DELETE", `runs/${id}`)}>${t("Stop")}</button>`}
        </div>
        ${state !== "asking" && html`<div class="meter ${total > 1 ? "" : "endless"}"><i style=${{ width: total > 1 ? `${(100 * done) / total}%` : "" }} /></div>`}
      </div>`
      }
      <${Problem} error=${error} />
      ${state === "stopped" && html`<p class="notice">${t("Stopped. What was finished is kept.")}</p>`}
      ${
        notices.length > 0 &&
        html`<details class="notices" open=${state === "failed"}>
        <summary>${t("{n} notice from this run|{n} notices from this run", { n: notices.length })}</summary>
        ${notices.map((notice) => html`<p>${served(notice)}</p>`)}
      </details>`
      }
    </div>
  `;
}
