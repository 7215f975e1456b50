import { refresh, useAnswer } from "./api.js";
import { chore, connected, isGoing, listen, message, run } from "./live.js";
import { Loaded } from "./parts/basics.js";
import { linkTo, place } from "./places.js";
import { switchTheme, theme } from "./theme.js";
import { html, render, useEffect, useLayoutEffect, useRef } from "./ui.js";
import { Bible } from "./views/bible.js";
import { Book } from "./views/book.js";
import { Findings } from "./views/findings.js";
import { Manuscript } from "./views/manuscript.js";
import { Search } from "./views/search.js";
import { Start } from "./views/start.js";
import { Write, WRITING_JOBS } from "./views/write.js";
import { bookLanguage, language, t, served } from "./words.js";

const VIEWS = {
  manuscript: { View: Manuscript, label: () => t("Manuscript") },
  findings: { View: Findings, label: () => t("Findings") },
  bible: { View: Bible, label: () => t("Story bible") },
  search: { View: Search, label: () => t("Search") },
  write: { View: Write, label: () => t("Write") },
  book: { View: Book, label: () => t("Book") },
};

function App() {
  const [here, spoken] = [place.use(), language.use()];
  const standing = useAnswer("book");
  const status = standing.data?.status;
  const tally = useAnswer(status && "findings/tally").data;
  const view = here.view in VIEWS ? here.view : status?.chapters ? "manuscript" : "book";
  const { View } = status ? VIEWS[view] : { View: Start };
  const main = useRef();
  if (status) bookLanguage.set(status.language);

  useLayoutEffect(() => {
    document.documentElement.lang = spoken;
    document.title = status ? `${VIEWS[view].label()} · ${status.title}` : "novelmem";
  });
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (!main.current.contains(document.activeElement)) main.current.focus({ preventScroll: true });
  }, [view]);
  useEffect(() => {
    const shortcut = (event) => {
      if (
        !status ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey ||
        event.target.closest("input, textarea, select")
      )
        return;
      const wanted = event.key === "/" ? "search" : Object.keys(VIEWS)[event.key - 1];
      if (!wanted) return;
      event.preventDefault();
      location.hash = linkTo({ view: wanted });
    };
    addEventListener("keydown", shortcut);
    return () => removeEventListener("keydown", shortcut);
  }, [Boolean(status)]);

  return html`
    <button class="skip" onClick=${() => main.current.focus()}>${t("Skip to the content")}</button>
    <${Bar} status=${status} view=${view} open=${tally?.open} spoken=${spoken} />
    <main ref=${main} tabindex="-1" key=${spoken}>
      <${Loaded} answer=${standing}>${(book) => html`<${View} ...${book} here=${here} tally=${tally} />`}<//>
    </main>
    <${Message} />
  `;
}

function Bar({ status, view, open, spoken }) {
  const [going, step, dark] = [run.use(), chore.use(), theme.use() === "dark"];
  const other = spoken === "zh" ? "en" : "zh";
  const home = WRITING_JOBS.includes(going?.job) ? "write" : going?.job === "check" ? "findings" : "book";
  return html`
    <header class="bar">
      <a class="title" href="#/" lang=${status?.language ?? "en"}>${status?.title || "novelmem"}</a>
      <nav aria-label=${t("Views")}>
        ${
          status &&
          Object.entries(VIEWS).map(
            ([name, { label }], at) => html`
            <a href=${linkTo({ view: name })} aria-current=${name === view ? "page" : null} aria-keyshortcuts=${at + 1}>
              ${label()}${name === "findings" && open > 0 && html`<span class="count">${open}</span>`}
            </a>
          `,
          )
        }
      </nav>
      <div class="switches">
        ${
          status &&
          isGoing(going) &&
          home !== view &&
          html`<a class="going" href=${linkTo({ view: home })}>${served(going.task) || t("Working")}…</a>`
        }
        ${step?.total > 20 && html`<span class="going muted">${served(step.task)} ${step.done} / ${step.total}</span>`}
        <button class="quiet" lang=${other} onClick=${() => language.set((localStorage.language = other))}>
          ${other === "zh" ? "中文" : "English"}
        </button>
        <button class="quiet" onClick=${switchTheme}>${dark ? t("Light") : t("Dark")}</button>
      </div>
    </header>
  `;
}

function Message() {
  const [said, isConnected] = [message.use(), connected.use()];
  useEffect(() => {
    const timer = setTimeout(() => message.set(null), 9000);
    return () => clearTimeout(timer);
  }, [said]);
  const undo = () => {
    message.set(null);
    said.undo().then(refresh, (error) => message.set({ text: error.message }));
  };
  const text = isConnected ? said?.text : t("novelmem isn’t answering. Start it again with: novelmem serve");
  return html`
    <div class="message" role="status">
      ${text && html`<p>${text}${isConnected && said.undo && html`<button onClick=${undo}>${t("Undo")}</button>`}</p>`}
    </div>
  `;
}

listen();
render(html`<${App} />`, document.body);
