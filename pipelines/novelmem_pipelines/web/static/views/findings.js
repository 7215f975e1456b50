import { useAction, useListing } from "../api.js";
import { isGoing, start } from "../live.js";
import { Choice, Listed, Problem } from "../parts/basics.js";
import { Finding, categoryOf } from "../parts/finding.js";
import { Run, useRun } from "../parts/run.js";
import { amend, linkTo } from "../places.js";
import { html } from "../ui.js";
import { t } from "../words.js";

export function Findings({ here: { resolved, category }, status, tally }) {
  const answer = useListing("findings", { resolved, category }, 20);
  const run = useRun(["check"]);
  const { act, error } = useAction();
  const categories = Object.entries(tally?.categories ?? {}).map(([name, n]) => [
    name,
    `${categoryOf(name)} (${n})`,
  ]);
  const tab = (label, count, wanted) => html`
    <a href=${linkTo({ view: "findings", resolved: wanted })} aria-current=${wanted === resolved ? "page" : null}>
      ${label}<small>${count}</small>
    </a>
  `;
  const reports = { docx: t("Word, with comments"), html: t("Web page"), md: "Markdown" };
  return html`
    <div class="column wide findings">
      <div class="row">
        <h1>${t("Findings")}</h1>
        ${
          status.model &&
          !isGoing(run) &&
          html`<button onClick=${() => act(() => start("check", { confirm: true }))}>${t("Check with the model")}</button>`
        }
      </div>
      <${Problem} error=${error ?? Object.values(run?.result?.unchecked ?? {})[0]} />
      <${Run} run=${run} />
      <div class="tabs">
        <nav aria-label=${t("Findings")}>${tab(t("Open"), tally?.open)}${tab(t("Resolved"), tally?.resolved, "true")}</nav>
        ${
          !resolved &&
          (category || categories.length > 1) &&
          html`<${Choice} label=${t("Kind")} value=${category} options=${[["", t("All")], ...categories]} onChange=${(each) => amend({ category: each })} />`
        }
      </div>
      <${Listed} answer=${answer} waiting=${t("Checking the book. The first time is the slowest")}
        empty=${resolved ? t("Nothing has been resolved yet.") : t("No contradiction was found. The check misses some, so read on with your own eyes too.")}>
        ${(findings) => findings.map((finding) => html`<${Finding} key=${finding.id + finding.ruling} finding=${finding} />`)}
      <//>
      ${
        tally?.open > 0 &&
        html`<p class="links muted">
        ${t("Download the report")}
        ${Object.entries(reports).map(([format, label]) => html`<a href="/api/reports/${format}" download>${label}</a>`)}
      </p>`
      }
    </div>
  `;
}
