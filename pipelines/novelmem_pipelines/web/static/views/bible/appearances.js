// Who appears where: a row for each name, and a dot for each stretch that mentions it. Drawn by Chart.js.
import { useAnswer } from "../../api.js";
import { Choice, Empty, Loaded } from "../../parts/basics.js";
import { kinds } from "../../parts/sheet.js";
import { amend, linkTo } from "../../places.js";
import { colour, theme } from "../../theme.js";
import { html, useEffect, useRef } from "../../ui.js";
import { spanOf, t } from "../../words.js";

const ROW = 30;

const linkToChapter = ({ path }) => linkTo({ view: "manuscript", path });

export function Appearances({ here: { kind = "person" }, asOf }) {
  const answer = useAnswer("appearances", { kind, as_of: asOf });
  return html`
    <div class="row filters">
      <p class="muted">${t("A larger dot is more mentions. Choose one to open the text.")}</p>
      <${Choice} label=${t("Kind")} value=${kind} options=${kinds()} onChange=${(each) => amend({ kind: each })} />
    </div>
    <${Loaded} answer=${answer}>
      ${(table) =>
        Object.keys(table.mentions).length
          ? html`<${Dots} ...${table} /><${Table} ...${table} />`
          : html`<${Empty}>${t("Names appear here as the story brings them in.")}<//>`}
    <//>
  `;
}

function Table({ stretches, mentions }) {
  return html`
    <details class="figures">
      <summary>${t("As a table")}</summary>
      <div tabindex="0">
        <table>
          <tr><td />${Object.keys(mentions).map((name) => html`<th scope="col">${name}</th>`)}</tr>
          ${stretches.map(
            (stretch, at) => html`<tr>
              <th scope="row"><a href=${linkToChapter(stretch.first)}>${spanOf(stretch)}</a></th>
              ${Object.values(mentions).map((counts) => html`<td>${counts[at] || ""}</td>`)}
            </tr>`,
          )}
        </table>
      </div>
    </details>
  `;
}

function chartOf(stretches, mentions, canvas) {
  const names = Object.keys(mentions);
  const most = Math.max(...Object.values(mentions).flat());
  const widest = Math.min(ROW / 2 - 2, (canvas.parentNode.clientWidth - 180) / stretches.length / 2 + 1);
  const data = names.flatMap((y) =>
    mentions[y]
      .map((n, x) => ({ x, y, n, r: 1.5 + (widest - 1.5) * Math.sqrt(n / most) }))
      .filter(({ n }) => n),
  );
  const family = getComputedStyle(canvas).fontFamily;
  const axis = (color, size, ticks) => ({
    border: { display: false },
    ticks: { color: colour(color), font: { family, size }, ...ticks },
  });
  const step = Math.ceil(stretches.length / 20);
  return {
    type: "bubble",
    data: {
      datasets: [
        {
          data,
          backgroundColor: colour("accent"),
          hoverBackgroundColor: colour("slip"),
          borderWidth: 0,
          hitRadius: 3,
          hoverRadius: 1,
        },
      ],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      layout: { autoPadding: false },
      onClick: (_, [dot]) => dot && (location.hash = linkToChapter(stretches[data[dot.index].x].first)),
      scales: {
        x: {
          ...axis("muted", 13, { callback: (at) => stretches[at].first.address, maxRotation: 0 }),
          afterBuildTicks: (scale) =>
            (scale.ticks = stretches
              .map((_, value) => ({ value }))
              .filter(({ value }) => value % step === 0)),
          title: { display: true, text: t("Chapter"), color: colour("muted"), font: { family, size: 13 } },
          position: "top",
          min: -0.7,
          max: stretches.length - 0.3,
          grid: { display: false },
        },
        y: {
          ...axis("ink", 15, { autoSkip: false }),
          type: "category",
          labels: names,
          offset: true,
          grid: { color: colour("line"), offset: false },
        },
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          displayColors: false,
          callbacks: {
            title: ([{ raw }]) => raw.y,
            label: ({ raw }) => `${spanOf(stretches[raw.x])} · ${t("{n} mention|{n} mentions", raw)}`,
          },
        },
      },
    },
  };
}

function Dots({ stretches, mentions }) {
  const canvas = useRef();
  const shade = theme.use();
  useEffect(() => {
    let chart;
    let gone = false;
    import("../../vendor/chart.js").then(() => {
      if (!gone) chart = new globalThis.Chart(canvas.current, chartOf(stretches, mentions, canvas.current));
    });
    return () => {
      gone = true;
      chart?.destroy();
    };
  }, [mentions, shade]);
  return html`
    <div class="card">
      <div class="dots" style=${{ height: `${Object.keys(mentions).length * ROW + 56}px` }}>
        <canvas ref=${canvas} role="img" aria-label=${t("A chart of the table below")} />
      </div>
    </div>
  `;
}
