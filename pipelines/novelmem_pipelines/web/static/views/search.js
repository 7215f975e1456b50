// Searching the memory, and asking it a question.
import { request, useAnswer } from "../api.js";
import { Choice, Cite, Empty, Loaded, Quote, Story } from "../parts/basics.js";
import { amend, linkWith } from "../places.js";
import { html, shared, submitted, useLayoutEffect, useRef } from "../ui.js";
import { bookLanguage, listed, t } from "../words.js";

// An answer costs money, so only the button asks: no link, reload or Back does.
const inquiry = shared({});

function inquire(question, as_of) {
  const asked = { question, as_of };
  const keep = (outcome) => inquiry.get() === asked && inquiry.set({ ...asked, ...outcome });
  inquiry.set(asked);
  request("POST", "ask", asked).then(
    (data) => keep({ data }),
    (error) => keep({ error }),
  );
}

export function Search({ here: { query, ask, as_of }, status }) {
  const chapters = useAnswer("chapters").data ?? [];
  const field = useRef();
  useLayoutEffect(() => {
    field.current.value = query ?? "";
    field.current.focus();
  }, [query]);
  const asked = inquiry.use();
  function seek(fields) {
    if (fields.ask) inquire(fields.query, as_of);
    location.hash = linkWith({ ask: null, ...fields });
  }
  const options = [["", t("The whole book")], ...chapters.map((chapter) => [chapter.id, chapter.label])];
  return html`
    <div class="column search">
      <h1>${t("Search and ask")}</h1>
      <form class="row" role="search" onSubmit=${submitted(seek)}>
        <input name="query" type="search" required ref=${field} lang=${bookLanguage.get()}
          aria-label=${t("Words or a question")} placeholder=${t("Words or a question")} />
        <button class="primary">${t("Search")}</button>
        <button name="ask" value="yes">${t("Ask")}</button>
      </form>
      <${Choice} label=${t("Up to")} value=${as_of} options=${options} onChange=${(chapter) => amend({ as_of: chapter })} />
      ${
        !query
          ? html`<${Empty}>${t("Search goes by meaning as well as by words. Ask gives a short answer, with the sentences that it rests on.")}<//>`
          : ask && asked.question === query && asked.as_of === as_of
            ? html`<${Reply} answer=${asked} model=${status.model} />`
            : html`<${Hits} key=${query} query=${query} asOf=${as_of} />`
      }
    </div>
  `;
}

function Hits({ query, asOf }) {
  const answer = useAnswer("search", { query, k: 20, as_of: asOf });
  const stress = query
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word.length > (/\p{sc=Han}/u.test(word) ? 1 : 4));
  return html`
    <${Loaded} answer=${answer}>
      ${(hits) =>
        hits.length
          ? html`<ol class="hits">
              ${hits.map(({ text, source }) => html`<li><${Cite} source=${source} /><${Story} as="p" text=${text} stress=${stress} /></li>`)}
            </ol>`
          : html`<${Empty}>${t("Nothing was found.")}<//>`}
    <//>
  `;
}

function Reply({ answer, model }) {
  return html`
    <${Loaded} answer=${answer} waiting=${t("Looking for the answer")}>
      ${({ answer: words, established, evidence, people }) => html`
        <section class="card answer">
          ${
            established === false
              ? html`<p>${t("The book doesn’t establish this.")}</p>`
              : (words || people.length > 0) &&
                html`<${Story} as="p" class="reply" text=${words || listed(people)} />`
          }
          ${evidence.length > 0 && html`<h3>${words ? t("It rests on") : t("The nearest sentences")}</h3>`}
          ${evidence.map((source) => html`<${Quote} source=${source} />`)}
          ${!model && html`<p class="muted"><a href="#/book">${t("Name a model")}</a> ${t("to have an answer in words.")}</p>`}
        </section>
      `}
    <//>
  `;
}
