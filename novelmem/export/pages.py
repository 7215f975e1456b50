"""Fills templates. Every value is escaped for the kind of page that it lands in."""

from functools import cache, partial

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from novelmem.export.marks import literal, printable
from novelmem.language.phrases import phrase


@cache
def _environment(package: str, markdown: bool) -> Environment:
    return Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("novelmem.export")]),
        autoescape=not markdown,
        finalize=(lambda value: literal(str(value))) if markdown else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def render(template: str, language: str, package: str = "novelmem.export", /, **values: object) -> bytes:
    """A template calls `say` for a phrase in the book's language."""
    page = _environment(package, template.endswith(".md")).get_template(template)
    return printable(page.render(say=partial(phrase, language), **values)).encode()
