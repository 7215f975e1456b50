"""One chapter's brief as a part of outline.md, so that editing it leaves every other line alone."""

from dataclasses import dataclass

from novelmem.errors import InputError
from novelmem.folder.contents import Contents
from novelmem.folder.markdown import lines_of
from novelmem.folder.outline import parse_outline
from novelmem.language.phrases import phrase


@dataclass(frozen=True)
class Brief:
    number: int
    contents: Contents
    language: str

    def cut(self, whole: str) -> str:
        """As it is typed, with any comments and private text."""
        return "\n".join(whole.split("\n")[self._lines(whole) or slice(0)]).strip("\n")

    def put(self, whole: str, text: str) -> str:
        changed = self._with(whole, text)
        if self.cut(changed).strip() != text.strip():
            raise InputError(
                f"In outline.md not all of that would belong to chapter {self.number}. "
                "Keep any label that the brief had, and leave out headings and other chapters' briefs."
            )
        return changed

    def _with(self, whole: str, text: str) -> str:
        lines, text = whole.split("\n"), text.strip("\n")
        if (held := self._lines(whole)) is None:
            heading = phrase(self.language, "heading", number=self.number)
            return f"{whole.rstrip()}\n\n## {heading}\n\n{text}\n".lstrip()
        filled = [at for at in range(held.start, held.stop) if lines[at].strip()]
        lines[slice(filled[0], filled[-1] + 1) if filled else held] = [text] if filled else ["", text, ""]
        return "\n".join(lines)

    def _lines(self, whole: str) -> slice | None:
        """Those under its heading. A brief that is a list item or a table's row keeps its label."""
        outline = parse_outline(whole)
        block = next(iter(outline.briefs(self.number, self.contents)), None)
        if block is None:
            return None
        lines = list(lines_of(whole))
        end = next((other.line - 1 for other in outline.blocks if other.line > block.line), len(lines))
        return slice(block.line - (lines[block.line - 1].kind != "heading"), end)
