// Before there is a book: a manuscript to bring in, or a premise to begin from.
import { request, useAction, useAnswer } from "../api.js";
import { isGoing, start } from "../live.js";
import { Field, Loaded, Problem, Waiting } from "../parts/basics.js";
import { Run, useRun } from "../parts/run.js";
import { amend, queryOf } from "../places.js";
import { html, submitted, useState } from "../ui.js";
import { figure, lengthOf, served, t } from "../words.js";

// Whichever way the book is made, the Book view is next.
const begin = (job, fields) =>
  start(job, fields).then(() => amend({ view: "book", upload: null, heading: null }));

export function Start(book) {
  const run = useRun(["import", "create"]);
  if (isGoing(run) || run?.state === "done") {
    return html`
      <div class="column start">
        <h1>${t("Reading your book")}</h1>
        <p class="lead">${t("A long novel takes a few minutes. You can close this page, and it will go on.")}</p>
        <${Run} run=${run} canStop=${false} />
      </div>
    `;
  }
  if (book.here.upload) return html`<${Split} ...${book.here} />`;
  return html`
    <div class="column wide start">
      <h1>${t("A memory for your novel")}</h1>
      <p class="lead">${t("It keeps track of who and what is in the story, and shows where the book contradicts itself.")}</p>
      <${Run} run=${run} />
      <div class="ways"><${Drop} ...${book} /><${Premise} /></div>
      <p class="muted">${t("The book will be kept as plain files in {folder}. Your text goes nowhere else until you name a model.", book)}</p>
    </div>
  `;
}

function Drop({ upload_bytes, upload_suffixes }) {
  const { act, busy, error } = useAction();
  const [isOver, setOver] = useState(false);
  const limit = upload_bytes / 1e6;
  const send = (file) =>
    file &&
    act(async () => {
      if (file.size > upload_bytes)
        throw new Error(t("That file is over the limit of {limit} MB.", { limit }));
      const { id } = await request("POST", `uploads${queryOf({ name: file.name })}`, file);
      location.hash = `#/start${queryOf({ upload: id })}`;
    });
  const drag = (over) => (event) => {
    event.preventDefault();
    setOver(over);
    if (event.type === "drop") send(event.dataTransfer.files[0]);
  };
  return html`
    <section class="card">
      <h2>${t("Bring a manuscript")}</h2>
      <label class="drop ${isOver ? "over" : ""}" onDragOver=${drag(true)} onDragLeave=${drag(false)} onDrop=${drag(false)}>
        <input class="unseen" type="file" accept=${upload_suffixes.join()} onChange=${(event) => send(event.target.files[0])} />
        <b>${t("Drop a file here, or choose one")}</b>
        <small>${t("Word, EPUB, PDF, Markdown or plain text, up to {limit} MB", { limit })}</small>
      </label>
      ${busy && html`<${Waiting} />`}
      <${Problem} error=${error} />
    </section>
  `;
}

function Premise() {
  const { act, error } = useAction();
  const create = ({ title, premise }) => act(() => begin("create", { title: title || null, premise }));
  return html`
    <form class="card" onSubmit=${submitted(create)}>
      <h2>${t("Or begin from a premise")}</h2>
      <${Field} label=${t("Title")}><input name="title" /><//>
      <${Field} label=${t("Premise")}>
        <textarea name="premise" rows="4" placeholder=${t("A ferryman finds a drowned bell, and it has begun to ring.")} />
      <//>
      <div class="actions"><button class="primary">${t("Begin")}</button></div>
      <${Problem} error=${error} />
    </form>
  `;
}

function Split({ upload, heading }) {
  const answer = useAnswer(`uploads/${encodeURIComponent(upload)}/split`, { heading }, { live: false });
  const { act, error } = useAction();
  return html`
    <div class="column start split">
      <h1>${t("Are these your chapters?")}</h1>
      <${Loaded} answer=${answer} waiting=${t("Looking for chapters")}>
        ${({ title, language, sections, doubts, front_matter, back_matter }) => html`
          <p class="lead">
            <cite lang=${language}>${title}</cite> · ${t("{n} chapter|{n} chapters", { n: sections.length })} ·${" "}
            ${lengthOf(
              sections.reduce((sum, section) => sum + section.words, 0),
              language,
            )}
          </p>
          ${doubts.map((doubt) => html`<p class="notice">${served(doubt)}</p>`)}
          <ol class="card sections story" lang=${language} tabindex="0" aria-label=${t("Chapters")}>
            ${sections.map(
              ({ part, heading: own, opening, words }, at) => html`
                <li>
                  ${part && part !== sections[at - 1]?.part && html`<p class="label">${part}</p>`}
                  <b>${own}</b><small>${figure(words)}</small><span>${opening}</span>
                </li>
              `,
            )}
          </ol>
          ${
            front_matter + back_matter > 0 &&
            html`<p class="muted">
            ${t("Front and back matter ({length}) is kept, but not as story.", { length: lengthOf(front_matter + back_matter, language) })}
          </p>`
          }
        `}
      <//>
      <div class="actions">
        <button class="primary" disabled=${!answer.data} onClick=${() => act(() => begin("import", { upload, heading }))}>
          ${t("Yes, import them")}
        </button>
        <a class="button quiet" href="#/start">${t("Choose another file")}</a>
      </div>
      <${Problem} error=${error} />
      <details open=${Boolean(heading || answer.data?.doubts.length)}>
        <summary>${t("Split it another way")}</summary>
        <form onSubmit=${submitted(amend)}>
          <${Field} label=${t("How the headings begin")} hint=${t("A regular expression, such as ^Letter or ^Day [0-9]+")}>
            <input name="heading" defaultValue=${heading ?? ""} spellcheck=${false} />
          <//>
          <div class="actions"><button>${t("Split again")}</button></div>
        </form>
      </details>
    </div>
  `;
}
