"""Revises a draft to the author's instruction. Paragraphs that it doesn't concern stay as they are."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from novelmem.context.build import build_context
from novelmem.context.pieces import Need
from novelmem.errors import InputError, ModelError
from novelmem.folder.chapter_files import ChapterFile, parse_chapter
from novelmem.folder.drafts import shelve
from novelmem.folder.files import read_text, write_file
from novelmem.folder.replies import kept_reply, reply_path
from novelmem.models.purse import Metered
from novelmem.stores.view import View
from novelmem.text import bare, estimate_tokens
from novelmem_agents import reviser
from novelmem_agents.asking import Prompt
from novelmem_agents.prose import is_refusal, page_text
from novelmem_pipelines.chapter.state import State, asked_in
from novelmem_pipelines.chapter.workshop import Workshop, room_for

_BATCH_SHARE = 0.28  # of the window, which must also hold the same again as the reply
_OVERHEAD = 500  # tokens, without which that share would leave a small window no room for the memory
_LARGEST_BATCH = 5000
# A line that stops mid-sentence was only wrapped. Any other may end a paragraph, as it does in Chinese.
_PARAGRAPH = re.compile(r"\S.*(?:(?<![.!?…\"'”’*。！？」』—])\n.*\S.*)*")


@dataclass(frozen=True)
class _Paragraph:
    first: int  # lines of the file
    last: int
    text: str


def rework(shop: Workshop, state: State) -> State:
    asked, folder, instruction = asked_in(state), shop.desk.folder, state["instruction"]
    model, path = shop.crew.named("write", "`revise`"), folder.root / state["path"]
    file = parse_chapter(state["path"], read_text(path))
    window = model.window - _OVERHEAD - 2 * estimate_tokens(instruction)
    batches, changes = _batches(_paragraphs(file), window), dict[_Paragraph, str]()
    paid: list[Path] = []
    for done, batch in enumerate(batches):
        shop.desk.progress.advance(f"Revising chapter {asked.number}", done, len(batches))
        texts = [paragraph.text for paragraph in batch]
        edges = f"This is part {done + 1} of the chapter's {len(batches)}. " if batches[1:] else ""
        prompt = shop.before(asked, partial(_prompt, shop, state, model, texts, edges))
        paid.append(reply_path(folder, "rework", texts, instruction))
        for change in kept_reply(
            paid[-1], reviser.Changes, partial(reviser.rework, model, prompt, texts)
        ).changes:
            text = page_text(change.text)
            if (
                text != batch[change.paragraph - 1].text
                and not is_refusal(text)
                and (text or not bare(change.text))
            ):
                changes[batch[change.paragraph - 1]] = text
    revised = _changed(file, changes)
    with folder.locked():
        for each in paid:
            each.unlink(missing_ok=True)
        if not changes or not bare(parse_chapter(file.path, revised).body):
            raise ModelError(
                f"{model.name} gave no usable change, so {file.path} is as it was. Reword the instruction."
            )
        if read_text(path) != file.text:
            kept = shelve(folder, path.name, revised)
            raise InputError(
                f"{file.path} was edited during the revision, so it stands. The revision is in {kept}."
            )
        kept = shelve(folder, path.name, path.read_bytes())
        write_file(path, revised)
    shop.log(
        asked, f"{len(changes)} paragraphs were revised, and the old draft is {kept}. Asked: {instruction}"
    )
    return {"verdict": "", "instruction": instruction}


def _prompt(shop: Workshop, state: State, model: Metered, texts: list[str], edges: str, view: View) -> Prompt:
    asked, instruction = asked_in(state), state["instruction"]
    prompt_with = partial(
        reviser.rework_prompt, asked.language, paragraphs=texts, edges=edges, instruction=instruction
    )
    budget = room_for(model, state["budget"], prompt_with(""), reviser.rework_tokens(texts))
    present = [bearer.name for bearer in view.cast.in_text("\n".join(texts))][:6]
    need = Need(
        f"{instruction} {asked.brief}",
        budget,
        None,
        None,
        present,
        shop.pending(view.snapshot.contents, asked),
    )
    return prompt_with(build_context(view, str(asked.number), need).text)


def _paragraphs(file: ChapterFile) -> list[_Paragraph]:
    """But for those with private text or a comment in them, which no model may see or replace."""
    typed, found = file.text.replace("\xa0", " ").split("\n"), []
    for match in _PARAGRAPH.finditer(file.body):
        first = file.line - 1 + file.body.count("\n", 0, match.start())
        last = first + match[0].count("\n")
        if "\n".join(typed[first : last + 1]).strip() == match[0].strip():
            found.append(_Paragraph(first, last, match[0].strip()))
    return found


def _batches(paragraphs: list[_Paragraph], window: int) -> list[list[_Paragraph]]:
    batches: list[list[_Paragraph]] = []
    room = 0
    for paragraph in paragraphs:
        size = estimate_tokens(paragraph.text) + 10
        if size > room:
            batches.append([])
            room = min(int(_BATCH_SHARE * window), _LARGEST_BATCH)
        batches[-1].append(paragraph)
        room -= size
    return batches


def _changed(file: ChapterFile, changes: dict[_Paragraph, str]) -> str:
    lines = file.text.split("\n")
    for paragraph in sorted(changes, key=lambda each: -each.first):
        end = paragraph.last + 1
        gap = not changes[paragraph] and lines[end : end + 1] == [""] and end + 1 < len(lines)
        indent = lines[paragraph.first].removesuffix(lines[paragraph.first].lstrip())
        lines[paragraph.first : end + gap] = [indent + changes[paragraph]] if changes[paragraph] else []
    return "\n".join(lines)
