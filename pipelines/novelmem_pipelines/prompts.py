"""The prompts that a chapter was written from, kept so that the author can see what each held and why."""

from pydantic import ValidationError

from novelmem.book import Book, desk_of
from novelmem.desk import storing
from novelmem.errors import InputError, StorageError
from novelmem.folder.files import read_text, write_file
from novelmem.folder.layout import Folder
from novelmem.records import Context
from novelmem_agents.asking import Prompt
from novelmem_pipelines.results import SavedPrompt


def save_prompt(
    folder: Folder, number: int, scene: int, prompt: Prompt, context: Context, kept: int = 0
) -> None:
    """Scene 0 is the plan, which begins a chapter's prompts anew, but for those of the scenes that are kept."""
    home = folder.prompts / f"{number:04}"
    for earlier in [] if scene else sorted(home.glob("*.json"))[kept + 1 :]:
        earlier.unlink()
    saved = SavedPrompt(
        step=f"scene {scene}" if scene else "plan",
        system=prompt.system,
        user=prompt.user,
        items=context.items,
        left_out=context.left_out,
    )
    write_file(home / f"{scene:03}.json", saved.model_dump_json(indent=1))


def saved_prompts(book: Book, chapter: int | None = None) -> list[SavedPrompt]:
    """The plan's prompt and each scene's, for a chapter by the number it was written under, or for the latest."""
    folder = desk_of(book).folder
    with storing():
        homes = {int(home.name): home for home in folder.prompts.glob("*") if home.name.isdecimal()}
        number = max(homes, default=0) if chapter is None else chapter
        if number not in homes:
            kept = (
                f"They are kept for: {', '.join(map(str, sorted(homes)))}."
                if homes
                else "`novelmem write` makes them."
            )
            raise InputError(
                f"No prompts are kept for {f'chapter {number}' if number else 'this book'}. {kept}"
            )
        try:
            return [
                SavedPrompt.model_validate_json(read_text(path))
                for path in sorted(homes[number].glob("*.json"))
            ]
        except ValidationError:
            raise StorageError(
                f"A file in {homes[number]} is damaged. Restore it from a backup, or delete it."
            ) from None
