// Writing a chapter: brief, plan, prose, and the author's word on each.
import { useAction, useAnswer } from "../api.js";
import { isGoing, run as latestRun, start } from "../live.js";
import { Loaded, Problem, Story, Waiting } from "../parts/basics.js";
import { Editor, isUnsaved } from "../parts/editor.js";
import { Finding } from "../parts/finding.js";
import { Page } from "../parts/page.js";
import { Run, useRun } from "../parts/run.js";
import { linkTo, queryOf } from "../places.js";
import { html, submitted, useLayoutEffect, useState } from "../ui.js";
import { bookLanguage, lengthOf, t } from "../words.js";
import { Brief } from "./brief.js";
import { Heading } from "./manuscript.js";

export const WRITING_JOBS = ["write", "approve", "revise", "reject", "outline"];

export function Write(book) {
  const run = useRun(WRITING_JOBS);
  if (latestRun.get() === undefined) return html`<${Waiting} />`;
  if (!isGoing(run)) return html`<${Standing} key=${run?.id} run=${run} ...${book} />`;
  return html`<div class="column write"><${Run} run=${run} /><${Stream} prose=${run.prose} /></div>`;
}

function Stream({ prose }) {
  // It follows the prose down, unless the author has scrolled back to read.
  const follows = innerHeight + scrollY > document.documentElement.scrollHeight - 120;
  useLayoutEffect(() => void (follows && scrollTo(0, document.documentElement.scrollHeight)), [prose]);
  const paragraphs = prose.split("\n").filter((line) => line.trim());
  return html`<div class="prose story stream" lang=${bookLanguage.get()}>${paragraphs.map((text) => html`<${Story} as="p" text=${text} />`)}</div>`;
}

function Standing({ run, status, folder }) {
  const answer = useAnswer("writing");
  const ended = [run?.result ?? []].flat().at(-1);
  return html`
    <${Loaded} answer=${answer}>
      ${(coming) => {
        const [written] = coming.waiting.toSorted((a, b) => a.number - b.number);
        return html`
          <div class="column write ${written ? "" : "wide"}">
            <${Steps} at=${written?.waiting ?? "brief"} />
            ${
              ended?.accepted &&
              html`<p class="notice good" role="status">
              ${t("Chapter {number} is now in the book.", ended)}${" "}
              <a href=${linkTo({ view: "manuscript", path: ended.path })}>${t("Read it")}</a>
            </p>`
            }
            ${ended?.rejected && html`<p class="notice" role="status">${t("Set aside. It is kept in {path}.", ended)}</p>`}
            <${Run} run=${run} />
            ${
              written
                ? html`<${Waiter} key=${written.path} written=${written} folder=${folder} />`
                : html`<${Brief} key=${coming.number} coming=${coming} status=${status} folder=${folder} />`
            }
          </div>
        `;
      }}
    <//>
  `;
}

function Steps({ at }) {
  const steps = { brief: t("Brief"), plan: t("Plan"), draft: t("Draft") };
  return html`<ol class="steps">${Object.entries(steps).map(([step, label]) => html`<li aria-current=${step === at ? "step" : null}>${label}</li>`)}</ol>`;
}

/** A plan or a draft that waits for the author. */
function Waiter({ written, folder }) {
  const address = `text${queryOf({ path: written.path })}`;
  const [isEditing, setEditing] = useState(isUnsaved(folder, address));
  const answer = useAnswer("page", { path: written.path });
  const isPlan = written.waiting === "plan";
  const findings = written.findings.filter((finding) => !finding.ruling);
  if (isEditing)
    return html`<${Editor} folder=${folder} address=${address} onClose=${() => setEditing(false)} />`;
  return html`
    <${Loaded} answer=${answer}>
      ${(page) => html`
        <div class="tools">
          <span class="muted">${isPlan ? t("The plan of chapter {number}", written) : `${t("A draft, not yet canon")} · ${lengthOf(page.words)}`}</span>
          <button class="small" onClick=${() => setEditing(true)}>${t("Edit")}</button>
        </div>
        ${
          isPlan
            ? html`<${Plan} page=${page} />`
            : html`<${Heading} page=${page} title=${written.title} /><${Page} page=${page} findings=${findings} />`
        }
      `}
    <//>
    ${findings.map((finding) => html`<${Finding} key=${finding.id} finding=${finding} />`)}
    ${written.unchecked && html`<p class="notice">${written.unchecked}</p>`}
    ${!isPlan && !findings.length && html`<p class="muted verdict">${t("The check found nothing in this draft that goes against the book.")}</p>`}
    <${Decision} draft=${written.path} isPlan=${isPlan} />
  `;
}

/** The plan's file is a list of labelled lines under a heading for each scene. */
function Plan({ page }) {
  const blocks = [{ rows: [] }];
  for (const { kind, spans } of page.paragraphs) {
    const text = spans.map((span) => span.text).join("");
    const [, label = "", value] = text.match(/^(?:([^:：]{1,20})[:：]\s*)?(.*)/s);
    if (kind === "heading") blocks.push({ title: text, rows: [] });
    else blocks.at(-1).rows.push([label, value]);
  }
  return blocks.map(
    ({ title, rows }) => html`
      <section class="plan ${title ? "card" : ""}" lang=${bookLanguage.get()}>
        ${title && html`<h2>${title}</h2>`}
        <dl>${rows.map(([label, value], at) => html`<dt>${label !== rows[at - 1]?.[0] && label}</dt><dd class="story">${value}</dd>`)}</dl>
      </section>
    `,
  );
}

function Decision({ draft, isPlan }) {
  const { act, error } = useAction();
  const [isRevising, setRevising] = useState(false);
  const send = (job, fields) => act(() => start(job, { draft, ...fields }));
  return html`
    <div class="decision">
      ${
        isRevising &&
        html`<form class="row" onSubmit=${submitted((fields) => send("revise", fields))}>
        <input name="instruction" required ref=${(field) => field?.focus()} aria-label=${t("What should change?")} placeholder=${t("What should change?")} />
        <button class="primary">${t("Send")}</button>
      </form>`
      }
      <${Problem} error=${error} />
      <div class="actions">
        <button class=${isRevising ? "" : "primary"} onClick=${() => send("approve")}>${isPlan ? t("Approve and write") : t("Accept the chapter")}</button>
        <button aria-expanded=${isRevising} onClick=${() => setRevising(!isRevising)}>${t("Revise")}</button>
        <button class="quiet" onClick=${() => send("reject")}>${t("Reject")}</button>
      </div>
    </div>
  `;
}
