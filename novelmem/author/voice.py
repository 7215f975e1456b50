"""The narrator's voice as the author sees it, and takes it over in voice.md."""

from novelmem.errors import InputError
from novelmem.folder.files import write_file
from novelmem.folder.layout import Folder
from novelmem.stores.core import voice_of, voice_sample
from novelmem.stores.view import View


def voice_profile(folder: Folder, view: View, save: bool) -> str:
    if (block := voice_of(view)) is None:
        raise InputError("The book has no prose yet to take a voice from. Describe one in voice.md.")
    if save:
        if folder.voice.exists():
            raise InputError(f"{folder.voice} exists. Edit it, or delete it to measure the voice again.")
        write_file(folder.voice, block.text + "\n")
    return "\n".join(each.text for each in (block, voice_sample(view)) if each)
