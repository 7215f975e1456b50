"""Lines as a model reads them: in reading order, under their chapters, and glossed."""

from collections.abc import Iterable, Mapping

from novelmem.continuity.story import Part
from novelmem.continuity.transcript import Transcript

_GLOSSES = 2
_LOOK_BACK = 3  # lines


def heading(source: Part, judged: Part) -> str:
    if not source.canon:
        return f"# {source.label[:40]}"
    if source.reveal <= judged.first:
        return "# Author's note"
    return f"# Author's note: an unrevealed secret, known to {', '.join(source.known_by[:6]) or 'nobody'}"


def gloss(transcript: Transcript, place: int, alone: bool = True) -> str:
    """Who speaks and who is meant, where the line doesn't spell it out.

    The second is a guess, so it is made only for a line that says something and stands `alone`.
    """
    line, who = transcript.lines[place], transcript.story.who
    told = {who(name) for name in line.named if name in line.text}
    notes = []
    if line.speaker and who(line.speaker) not in told:
        notes.append(f"{line.speaker}:")
        told.add(who(line.speaker))
    for word, name in reversed(line.meant.items()) if alone and (line.facets or line.claims) else ():
        if who(name) not in told and len(notes) < _GLOSSES:
            notes.append(f"{word}={name}")
            told.add(who(name))
    if alone and line.lasting and not (told or line.spoken) and (topic := _topic(transcript, place)):
        notes.append(f"re {topic}")
    return f"{{{' '.join(notes)}}} " if notes else ""


def _topic(transcript: Transcript, place: int) -> str | None:
    """Whom a line that names nobody goes on about, to judge by the lines before it in its paragraph."""
    lines, names = transcript.lines, transcript.story.names
    before = (lines[at] for at in reversed(transcript.around(place, _LOOK_BACK, -1)))
    named = (name for line in before if line.paragraph == lines[place].paragraph for name in line.named)
    return next((name for name in named if name in names and names[name].kind == "person"), None)


def listed(transcript: Transcript, places: Iterable[int], judged: Part, labels: Mapping[int, str]) -> str:
    """Lines from all over the book. One that goes straight on from the line before shares its row."""
    rows, last, last_heading, last_gloss = list[str](), -2, "", ""
    for place in sorted(places):
        if (title := heading(transcript.parts[place], judged)) != last_heading:
            rows.append(last_heading := title)
        joins = place - 1 == last and transcript.parts[place] is transcript.parts[last]
        note = gloss(transcript, place, alone=not joins)
        text = (
            labels.get(place, "")
            + ("" if joins and note == last_gloss else note)
            + transcript.lines[place].text
        )
        rows.append(f"{rows.pop()} {text}" if joins else text)
        last, last_gloss = place, note
    return "\n".join(rows)


def running(transcript: Transcript, places: Iterable[int], labels: Mapping[int, str]) -> str:
    """Lines of one part in their paragraphs, with a row of dots where some are left out."""
    rows, last = list[str](), None
    for place in sorted(places):
        line = transcript.lines[place]
        text = labels.get(place, "") + line.text
        if last is not None and place > last + 1:
            rows.append("…")
        elif last is not None and line.paragraph == transcript.lines[last].paragraph:
            rows[-1] += f" {text}"
            last = place
            continue
        rows.append(f"{{{line.speaker}:}} {text}" if line.speaker and line.speaker not in line.text else text)
        last = place
    return "\n".join(rows)
