"""Slips to plant in the two short novels."""

import json

from novels import add, file_of

# The language, a sentence for chapter 6, and the one that it contradicts.
DEAD = {
    "en": ("Tobin poured the tea and sat down by the fire.", "Tobin Hale died that night."),
    "zh": ("周衡提起水壶，给众人倒了茶。", "周衡死了。"),
}
EYES = {
    "en": ("Mara rubbed her brown eyes.", "Mara had green eyes."),
    "zh": ("林晚的眼睛是蓝色的。", "林晚的眼睛是灰色的。"),
}


def planted(book, slip, chapter=6):
    add(file_of(book, chapter), slip[0])
    return book


def checked(command, book, *options):
    """The exit status and the findings."""
    done = command("check", "--book", book.path, "--json", *options)
    assert done.returncode in (0, 1), done.stderr
    return done.returncode, json.loads(done.stdout)
