"""The commands that measure quality: `eval`, `eval plant`, `eval write` and `eval compare`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from novelmem import InputError, NovelmemError
from novelmem_eval.runs import PAGE_FILE, RUN_FILE, Run, load_run
from novelmem_pipelines.cli.terminal import AsJson, MaxMoney, MaxTokens, Terminal, confirmer, show, warn
from novelmem_pipelines.samples import sample_folder

_OUT_HELP = f"A new folder for {RUN_FILE} and {PAGE_FILE}."

Folders = Annotated[list[Path] | None, typer.Argument(help="Labelled folders. By default, the two samples.")]
Out = Annotated[Path, typer.Option(help=_OUT_HELP, metavar="DIR")]
Keep = Annotated[
    Path | None, typer.Option(help="Keep the imported books here, for later runs.", metavar="DIR")
]
Given = Annotated[
    Path | None, typer.Option(help="A novelmem.toml whose settings every book takes.", metavar="FILE")
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same draws.", min=0)]
Budget = Annotated[int, typer.Option(help="The tokens of a context.", min=200, max=1_000_000)]


class QualityByDefault(TyperGroup):
    """`eval FOLDER` is `eval quality FOLDER`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = args and args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if named else ["quality", *args])


def _or_samples(folders: list[Path] | None) -> list[Path]:
    return folders or [sample_folder("makeweight"), sample_folder("xianxia")]


def _claim(out: Path | None) -> None:
    """Before the work, so that none is lost to a folder that can't be used."""
    from novelmem.desk import storing

    if out is None:
        return
    with storing():
        if out.exists() and (out.is_file() or any(out.iterdir())):
            raise InputError(
                f"{out} already holds something, and nothing was changed. Give --out a new folder."
            )
        out.mkdir(parents=True, exist_ok=True)


def _deliver(run: Run, out: Path | None, json: bool) -> None:
    from novelmem.desk import storing
    from novelmem.folder.files import write_file
    from novelmem_eval.tables import run_lines

    if out:
        from novelmem_eval.page import page_of

        with storing():
            write_file(out / RUN_FILE, run.model_dump_json())
            write_file(out / PAGE_FILE, page_of(run))
    show(run, json, run_lines)
    warn(
        f"The plots and each miss are in {out / PAGE_FILE}."
        if out
        else "For plots and each miss, add --out DIR."
    )


def quality(
    folders: Folders = None,
    out: Annotated[Path | None, typer.Option(help=_OUT_HELP, metavar="DIR")] = None,
    measure: Annotated[
        list[str] | None, typer.Option(help="Only search, contexts or checks. May be repeated.")
    ] = None,
    baselines: Annotated[bool, typer.Option(help="Measure the five baselines too.")] = True,
    ablations: Annotated[
        bool, typer.Option("--ablations", help="Switch each strategy, each store and the chunker in turn.")
    ] = False,
    search_budget: Annotated[
        int, typer.Option(help="The tokens of hits that count.", min=1, max=100_000)
    ] = 1000,
    budget: Budget = 4000,
    k: Annotated[
        int, typer.Option("-k", help="The hits that count for recall@k and DCG@k.", min=1, max=1000)
    ] = 10,
    seed: Seed = 0,
    settings: Given = None,
    keep: Keep = None,
    json: AsJson = False,
) -> None:
    """Score search, contexts and checks, with no model. This is what `eval` runs by default."""
    from novelmem_eval.harness import MEASURES, Trial, evaluate
    from novelmem_eval.labelled import load_all
    from novelmem_eval.shelf import opened_shelf

    with opened_shelf(keep, settings, Terminal()) as shelf:
        books = load_all(_or_samples(folders))
        _claim(out)
        run = evaluate(
            books, shelf, Trial(measure or MEASURES, baselines, ablations, search_budget, budget, k, seed)
        )
    _deliver(run, out, json)


def plant(
    source: Annotated[Path, typer.Argument(help="A manuscript or a book's folder. It is never changed.")],
    out: Annotated[
        Path, typer.Option(help="A new folder for the labelled copy and its scores.", metavar="DIR")
    ],
    errors: Annotated[int, typer.Option(help="The most errors to plant.", min=1)] = 32,
    decoys: Annotated[int, typer.Option(help="The most harmless look-alikes to plant.", min=0)] = 16,
    heading: Annotated[str | None, typer.Option(help="A pattern for the headings, as for `import`.")] = None,
    seed: Seed = 0,
    settings: Given = None,
    keep: Keep = None,
    json: AsJson = False,
) -> None:
    """Put seeded errors into a copy of a manuscript, and see how many the checker finds."""
    from novelmem_eval import planting
    from novelmem_eval.harness import Trial, evaluate
    from novelmem_eval.labelled import save_planted
    from novelmem_eval.shelf import opened_shelf

    for inside in (out, keep):
        if inside and inside.resolve().is_relative_to(source.resolve()):
            raise InputError(
                f"{inside} lies inside the source, which must not change. Name a folder outside it."
            )
    with opened_shelf(keep, settings, Terminal()) as shelf:
        _claim(out)
        book = planting.plant(source, shelf, errors, decoys, seed, heading)
        save_planted(book, out)
        run = evaluate([book], shelf, Trial(["checks"], baselines=False, seed=seed))
    made = sum(case.kind == "error" for case in book.planted)
    counted = f"{made} errors and {len(book.planted) - made} decoys were planted"
    short = ", since the memory holds no more facts to go against" if made < errors else ""
    _deliver(
        run.model_copy(update={"notes": [f"{counted}{short}.", planting.CAUTION, *run.notes]}), out, json
    )


def write(
    out: Out,
    folders: Folders = None,
    chapters: Annotated[int, typer.Option(help="How many to write under each memory.", min=1)] = 3,
    words: Annotated[int, typer.Option(help="The length of each.", min=20, max=5000)] = 800,
    after: Annotated[
        int | None,
        typer.Option(help="Go on from this chapter. By default, the last ones are written anew.", min=1),
    ] = None,
    memory: Annotated[
        list[str] | None, typer.Option(help="Only this kind of memory. May be repeated.")
    ] = None,
    budget: Budget = 4000,
    max_tokens: MaxTokens = None,
    max_money: MaxMoney = None,
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask after the estimate.")] = False,
    seed: Seed = 0,
    settings: Given = None,
    keep: Keep = None,
    json: AsJson = False,
) -> None:
    """Have the named model continue a book under each kind of memory, and compare what it wrote."""
    from novelmem_eval.continuing import MEMORIES, Sequel, continue_books
    from novelmem_eval.labelled import load_all
    from novelmem_eval.shelf import opened_shelf

    sequel = Sequel(chapters, words, after, memory or MEMORIES, budget, seed, max_tokens, max_money)
    with opened_shelf(keep, settings, Terminal()) as shelf:
        books = load_all(_or_samples(folders))
        _claim(out)
        run = continue_books(books, shelf, sequel, confirmer(yes))
    if run:
        _deliver(run, out, json)
        if run.stopped:
            raise NovelmemError(f"The run is incomplete, and what was written is in {out}. {run.stopped}")


def compare(
    before: Annotated[Path, typer.Argument(help=f"An earlier run: its folder, or its {RUN_FILE}.")],
    after: Annotated[Path, typer.Argument(help="A later run.")],
    seed: Seed = 0,
    json: AsJson = False,
) -> None:
    """Show how each figure changed between two runs, with paired intervals."""
    from novelmem.desk import storing
    from novelmem_eval import comparing
    from novelmem_eval.tables import comparison_lines

    with storing():
        show(comparing.compare(load_run(before), load_run(after), seed), json, comparison_lines)
