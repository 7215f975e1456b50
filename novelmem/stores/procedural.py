"""The procedural store: style rules, scene recipes and voice samples, chosen by the scene and who is in it."""

from novelmem.language.phrases import PACKAGES, phrase
from novelmem.records import SCENE_KINDS, SceneKind
from novelmem.stores.cast import Bearer
from novelmem.stores.view import Row, View
from novelmem.text import bare


def recipe_for(view: View, scene: SceneKind) -> list[Row]:
    return [row for row in view.entries("recipe") if row.id.startswith(f"recipe-{scene}")]


def style_rules(view: View, scene: SceneKind | None, present: list[Bearer]) -> list[Row]:
    """A rule that is tagged with kinds of scene, or that names people, holds only for those."""
    kinds = {bare(phrase(code, kind)): kind for code in PACKAGES for kind in SCENE_KINDS}
    here = {bearer.name for bearer in present}

    def applies(row: Row) -> bool:
        scenes = {kinds[tag] for tag in map(bare, row.data["tags"]) if tag in kinds}
        people = set(view.cast.all_shown(row.data["names"]))
        return (not scenes or scene is None or scene in scenes) and (
            not row.data["names"] or bool(people & here)
        )

    return [row for row in view.entries("note") if row.store == "procedural" and applies(row)]


def voice_samples(view: View, bearer: Bearer, count: int) -> list[Row]:
    """Spread over the chapters in view, the latest first."""
    lines = [row for row in reversed(view.entries("speech")) if row.subject in bearer.names]
    return lines[:: max(1, len(lines) // count)][:count]
