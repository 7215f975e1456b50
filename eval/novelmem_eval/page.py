"""A run as one HTML page that needs nothing else: tables, plots and every miss."""

import base64
import io
import json
from collections import defaultdict
from importlib.resources import files

import jinja2
import matplotlib
from matplotlib.figure import Figure as Plot

from novelmem_eval.runs import PRODUCT, Miss, Run
from novelmem_eval.tables import Table, tables_of

_OURS, _OTHERS = "#1f5fa8", "#7a7a7a"


def page_of(run: Run) -> str:
    misses: dict[str, dict[str, list[tuple[str, Miss]]]] = defaultdict(lambda: defaultdict(list))
    for outcome in run.outcomes:
        for miss in outcome.misses:
            misses[outcome.system][f"{outcome.book}, {outcome.measure}"].append((outcome.case, miss))
    template = (files("novelmem_eval") / "page.html").read_text(encoding="utf-8")
    made = {"made": run.made, "seed": run.seed, "books": run.books} | run.settings | run.versions
    return (
        jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
        .from_string(template)
        .render(
            run=run,
            tables=[(table, _plot(table) if table.plotted else None) for table in tables_of(run)],
            misses=misses,
            written=[outcome for outcome in run.outcomes if outcome.text],
            settings={name: json.dumps(value, ensure_ascii=False) for name, value in made.items()},
        )
    )


@matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "", "text.parse_math": False})
def _plot(table: Table) -> str:
    """A panel for each metric, with a dot and its interval for each row of the table. As a data URL."""
    rows = [row[0] for row in table.rows[1:]]
    metrics = list(dict.fromkeys(each.metric.partition(": ")[0] for each in table.plotted))
    plot = Plot(figsize=(10, 0.9 + 0.28 * len(rows)), layout="constrained")
    panels = dict(zip(metrics, plot.subplots(1, len(metrics), sharey=True, squeeze=False)[0], strict=True))
    for figure in table.plotted:
        metric, _, category = figure.metric.partition(": ")
        if shown := figure.change if table.changes else figure:
            marked = shown.low > 0 or shown.high < 0 if table.changes else figure.system == PRODUCT
            at, colour = rows.index(category or figure.system), _OURS if marked else _OTHERS
            panels[metric].plot([shown.low, shown.high], [at, at], color=colour, clip_on=False)
            panels[metric].plot(shown.value, at, "o", color=colour, clip_on=False)
    for metric, panel in panels.items():
        panel.set_title(f"change in {metric}" if table.changes else metric, fontsize=10)
        panel.set_yticks(range(len(rows)), rows)
        panel.set_ylim(len(rows) - 0.5, -0.5)
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(color="#ececec")
        if table.changes:
            panel.axvline(0, color="black", linewidth=0.8, zorder=1)
        else:
            panel.set_xlim(0, 1 if panel.dataLim.x1 <= 1 else None)
    drawn = io.BytesIO()
    plot.savefig(drawn, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(drawn.getvalue()).decode()
