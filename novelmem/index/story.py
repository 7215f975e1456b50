"""A chapter's entries in the episodic store: episodes, scenes, its summary and its threads."""

from bisect import bisect_right
from dataclasses import replace

from novelmem.index.entries import Entry
from novelmem.index.study import Study
from novelmem.language.phrases import phrase
from novelmem.language.wordlists import cues
from novelmem.reading import voices
from novelmem.reading.records import Claim, Sentence
from novelmem.reading.tags import TAGS
from novelmem.text import digest, estimate_tokens, one_line
from novelmem.vectors import pooled

_SUMMARY_SENTENCES = 3
_PROMISES = 2
_PROMISE_TOKENS = range(10, 80)
_LEAST_PROMISE = 0.08


def story_entries(study: Study) -> list[Entry]:
    episodes = _read_episodes(study) or _episodes(study)
    return [*episodes, *_scenes(study, episodes), _summary(study, episodes), *_thread_steps(study)]


def _key_sentence(study: Study, passage: range) -> tuple[int, Sentence]:
    """The sentence that best stands for a passage: central, eventful, narrated and about someone named."""
    centre = pooled(study.vectors[passage.start : passage.stop])

    def worth(choice: tuple[int, Sentence]) -> float:
        at, sentence = choice
        size = estimate_tokens(study.text[sentence.start : sentence.end])
        narrated = all(speech is None for *_, speech in study.spans.runs(sentence.start, sentence.end))
        named = any(
            mention.how != "pronoun" for mention in study.spans.mentions_in(sentence.start, sentence.end)
        )
        fit = min(size, 22) / 22 - max(0, size - 60) / 60
        grave = any(_is_grave(claim) and claim.start == sentence.start for claim in study.claims_in[at])
        central = float(study.vectors[at] @ centre)
        return central + _weight(study, at) + grave + 0.35 * narrated + 0.35 * named + 0.7 * fit

    return max(((at, sentence) for at in passage for sentence in study.units[at].sentences), key=worth)


def _is_grave(claim: Claim) -> bool:
    return (
        claim.mode == "narrated"
        and claim.attribute in ("life", "state")
        and claim.value not in ("alive", "active")
    )


def _weight(study: Study, at: int) -> float:
    """How much a unit changes the story, from 0 to 1."""
    grave = any(map(_is_grave, study.claims_in[at]))
    return min(1.0, study.tags[at]["turn"] + 0.5 * study.tags[at]["reveal"] + 0.5 * grave)


def _episodes(study: Study) -> list[Entry]:
    episodes, time = [], None
    for number, passage in enumerate(study.passages, 1):
        at, sentence = _key_sentence(study, passage)
        claims = [claim for unit in passage for claim in study.claims_in[unit]]
        time = next((c.value for c in claims if c.attribute == "time" and c.mode == "narrated"), time)
        place = next((c.value for c in claims if c.aspect == "at" and c.mode == "narrated"), None)
        held = [claim.value for claim in claims if claim.attribute == "holds"]
        text = one_line(study.text[sentence.start : sentence.end])
        episodes.append(
            Entry(
                f"{study.key}/e{number}",
                "episodic",
                "episode",
                text,
                sentence.start,
                sentence.end,
                terms=text,
                vector=study.vectors[at],
                importance=0.2 + 0.8 * _weight(study, at),
                data={
                    "people": study.names_in(study.units[at].start, study.units[at].end, "person")
                    or study.names_in(*study.span(passage), "person")[:2],
                    "things": list(dict.fromkeys([*study.names_in(*study.span(passage), "thing"), *held])),
                    "place": place,
                    "time": time,
                    "flashback": any(claim.mode == "remembered" for claim in study.claims_in[at]),
                },
            )
        )
    return episodes


def _scenes(study: Study, episodes: list[Entry]) -> list[Entry]:
    divided = [
        replace(sentence, scene=number, paragraph=sentence.paragraph + number)
        for number, scene in enumerate(study.scenes)
        for at in scene
        for sentence in study.units[at].sentences
    ]
    entries = []
    read = voices.scenes(replace(study.page, sentences=divided), study.code)
    starts = [episode.start for episode in episodes]
    for number, (units, scene) in enumerate(zip(study.scenes, read, strict=True), 1):
        start, end = study.span(units)
        inside = episodes[bisect_right(starts, start - 1) : bisect_right(starts, end - 1)]
        entry = _digest(study, f"s{number}", "scene", units, inside, 2)
        entry.data |= {"cast": list(scene.cast), "point_of_view": scene.point_of_view}
        entries.append(entry)
    return entries


def _summary(study: Study, episodes: list[Entry]) -> Entry:
    summary = _digest(study, "summary", "summary", range(len(study.units)), episodes, _SUMMARY_SENTENCES)
    # A model's summary cites no single sentence, so it stands only while the whole text does.
    if study.reading.summary and study.reading.body == digest(study.text):
        summary.text, summary.data["extractive"] = study.reading.summary, False
    summary.terms = summary.text
    return summary


def _digest(study: Study, name: str, kind: str, units: range, episodes: list[Entry], count: int) -> Entry:
    """A summary made of the weightiest episode of each stretch."""
    stretches = [
        episodes[len(episodes) * n // count : len(episodes) * (n + 1) // count] for n in range(count)
    ]
    chosen = [max(stretch, key=lambda episode: episode.importance) for stretch in stretches if stretch]
    lines = [(episode.text, [episode.start, episode.end]) for episode in chosen]
    if not lines:
        _, sentence = _key_sentence(study, units)
        lines = [(one_line(study.text[sentence.start : sentence.end]), [sentence.start, sentence.end])]
    extractive = not any(episode.data.get("read") for episode in chosen)
    return Entry(
        f"{study.key}/{name}",
        "episodic",
        kind,
        phrase(study.code, "gap" if extractive else "space").join(text for text, _ in lines),
        *study.span(units),
        vector=pooled(study.vectors[units.start : units.stop]),
        importance=max((episode.importance for episode in chosen), default=0.2),
        data={"spans": [span for _, span in lines], "extractive": extractive},
    )


def _read_episodes(study: Study) -> list[Entry]:
    found = [
        (span, event) for event in study.reading.events if (span := study.locate(event.quote, *event.words))
    ]
    found.sort(key=lambda pair: pair[0])
    vectors = study.toolkit.vectors([event.what for _, event in found])
    return [
        Entry(
            f"{study.key}/e{number}",
            "episodic",
            "episode",
            event.what,
            *span,
            terms=event.what,
            vector=vector,
            importance=event.importance,
            data=event.model_dump(include={"place", "time", "cause", "motive", "emotion", "flashback"})
            | {"people": event.who, "things": study.names_in(*span, "thing"), "read": True},
        )
        for number, ((span, event), vector) in enumerate(zip(found, vectors, strict=True), 1)
    ]


def _thread_steps(study: Study) -> list[Entry]:
    """The model's steps where it has read the chapter, and otherwise the sentence that promises most."""
    if not study.reading.body:
        return _promises(study)
    found = [(span, step) for step in study.reading.threads if (span := study.locate(step.quote, step.title))]
    vectors = study.toolkit.vectors([step.title for _, step in found])
    return [
        Entry(
            f"{study.key}/t{n}",
            "episodic",
            "thread",
            step.title,
            *span,
            vector=vector,
            data={"step": step.step},
        )
        for n, ((span, step), vector) in enumerate(zip(found, vectors, strict=True), 1)
    ]


def _promises(study: Study) -> list[Entry]:
    """The classifier alone is too often wrong, so it only chooses among sentences that are worded as one."""
    spans = [
        (sentence.start, sentence.end)
        for sentence in study.page.sentences
        if cues("thread_cues").search(words := study.text[sentence.start : sentence.end])
        and estimate_tokens(words) in _PROMISE_TOKENS
    ]
    if not spans:
        return []
    texts = [one_line(study.text[start:end]) for start, end in spans]
    vectors = study.toolkit.vectors(texts)
    chances = study.toolkit.tagger.probabilities(vectors)[:, TAGS.index("promise")].tolist()
    best = sorted(range(len(spans)), key=lambda at: -chances[at])[:_PROMISES]
    return [
        Entry(
            f"{study.key}/t{n}",
            "episodic",
            "promise",
            texts[at],
            *spans[at],
            vector=vectors[at],
            importance=chances[at],
        )
        for n, at in enumerate(best, 1)
        if chances[at] >= _LEAST_PROMISE
    ]
