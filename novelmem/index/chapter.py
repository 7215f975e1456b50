"""The entries that one chapter gives to the stores."""

from collections import defaultdict
from dataclasses import asdict, replace

from novelmem.index.claims import claim_entries
from novelmem.index.entries import Built, Entry
from novelmem.index.story import story_entries
from novelmem.index.study import Study
from novelmem.index.traits import traits_of
from novelmem.reading import voices
from novelmem.reading.leaf import Leaf
from novelmem.text import estimate_tokens, one_line
from novelmem.vectors import pooled

_SAMPLE_TOKENS = range(12, 60)


def chapter_entries(study: Study) -> Built:
    mentions = defaultdict(list)
    for mention in study.page.mentions:
        mentions[mention.name].append((mention.start, mention.end, str(mention.how)))
    facts = claim_entries(study.key, study.claims, study.text, study.page.names, study.code, study.vector_at)
    entries = [*_passages(study), *facts, *story_entries(study), *_samples(study), _voice(study)]
    return Built(entries, dict(mentions), leaf=Leaf(study.code, study.page, study.claims).packed())


def _passages(study: Study) -> list[Entry]:
    entries = []
    for number, passage in enumerate(study.passages, 1):
        start, end = study.span(passage)
        key, vector = f"{study.key}/p{number}", pooled(study.vectors[passage.start : passage.stop])
        entries.append(Entry(key, "resource", "passage", study.text[start:end], start, end, vector=vector))
        entries += [_unit(study, at, key) for at in passage]
    return entries


def _unit(study: Study, at: int, passage: str) -> Entry:
    """A unit is also found by its speaker, and by the people whom its pronouns mean."""
    unit = study.units[at]
    text = study.text[unit.start : unit.end]
    speakers = [
        speech.speaker for *_, speech in study.spans.runs(unit.start, unit.end) if speech and speech.speaker
    ]
    names = list(dict.fromkeys([*study.names_in(unit.start, unit.end), *speakers]))
    unspelt = [name for name in names if name not in text]
    return Entry(
        f"{study.key}/u{at + 1}",
        "resource",
        "unit",
        text,
        unit.start,
        unit.end,
        terms=" ".join([text, *unspelt]),
        vector=study.vectors[at],
        importance=1 - study.tags[at]["none"],
        passage=passage,
        traits=traits_of(
            text, unspelt, study.tags[at], any(claim.attribute != "time" for claim in study.claims_in[at])
        ),
        data={
            "names": names,
            "sentences": [[sentence.start, sentence.end] for sentence in unit.sentences],
            "tags": {tag: round(chance, 3) for tag, chance in study.tags[at].items() if tag != "none"},
        },
    )


def _samples(study: Study) -> list[Entry]:
    """Each speaker's most ordinary line of a fair length, which shows manner rather than plot."""
    lines = defaultdict(list)
    for speech in study.page.speeches:
        if speech.speaker and estimate_tokens(study.text[speech.start : speech.end]) in _SAMPLE_TOKENS:
            lines[speech.speaker].append(speech)
    entries = []
    for number, (speaker, speeches) in enumerate(lines.items(), 1):
        best = max(speeches, key=lambda speech: study.tags[study.unit_at(speech.start)]["none"])
        text = one_line(study.text[best.start : best.end])
        entry = Entry(
            f"{study.key}/v{number}", "procedural", "speech", text, best.start, best.end, subject=speaker
        )
        entries.append(replace(entry, terms=f"{speaker} {text}", vector=study.vector_at(best.start)))
    return entries


def _voice(study: Study) -> Entry:
    profile = voices.profile([study.page], study.code)
    _, start, end = profile.samples[0] if profile.samples else (0, 0, study.units[0].end)
    data = asdict(profile) | {"narrator": study.page.narrator}
    return Entry(f"{study.key}/voice", "core", "voice", study.text[start:end], start, end, data=data)
