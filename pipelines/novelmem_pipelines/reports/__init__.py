"""A check's report, as a file to keep or send. See docs/reports.md."""

import json
import os
from pathlib import Path

from novelmem.book import Book, desk_of
from novelmem.desk import storing
from novelmem.errors import InputError
from novelmem.export.destination import check_place, save
from novelmem.records import as_json
from novelmem_pipelines.reports.wording import Wording
from novelmem_pipelines.results import Report

FORMATS = ("md", "html", "docx", "json")
_SPELLINGS = {"markdown": "md", "htm": "html"}


def check_destination(book: Book, path: str | os.PathLike[str]) -> None:
    """Raises what `save_report` would, before a check is paid for."""
    _format(Path(path).suffix or str(path))
    with storing():
        check_place(desk_of(book).folder, Path(path))


def save_report(book: Book, report: Report, path: str | os.PathLike[str]) -> Path:
    """In the format that the suffix names."""
    content = report_bytes(book, report, Path(path).suffix or str(path))
    with storing():
        return save(desk_of(book).folder, Path(path), content)


def report_bytes(book: Book, report: Report, format: str) -> bytes:
    format = _format(format)
    if format == "json":
        return (json.dumps(as_json(report), ensure_ascii=False, indent=1) + "\n").encode(errors="replace")
    if format == "docx":
        from novelmem_pipelines.reports.margin import commented_manuscript

        with storing():
            return commented_manuscript(book, report)
    from novelmem.export.pages import render

    return render(f"report.{format}", report.language, __name__, title=report.title, words=Wording(report))


def _format(name: str) -> str:
    format = name.lower().removeprefix(".")
    if (format := _SPELLINGS.get(format, format)) not in FORMATS:
        raise InputError(f"A report can't be saved as “{name}”. End its name in .md, .html, .docx or .json.")
    return format
