"""Finds paths for chapters that arrive among others, so that no other file is renamed."""

from pathlib import PurePosixPath

from novelmem.folder.chapter_files import name_between, stem_for


class Places:
    """The paths of the chapters in reading order, among which new ones are named."""

    def __init__(self, paths: list[str]) -> None:
        self.paths = paths

    def insert(
        self, previous: str | None, anchor: str | None, homes: dict[str, str], part: str, stem: str
    ) -> str:
        """A path right after `previous`, or else right before `anchor`."""
        at = (
            self.paths.index(previous) + 1
            if previous
            else self.paths.index(anchor)
            if anchor
            else len(self.paths)
        )
        around = [self.paths[at - 1] if at else "", self.paths[at] if at < len(self.paths) else ""]
        neighbour = PurePosixPath(previous or anchor or "chapters/-").parent
        home = PurePosixPath(homes.get(part, neighbour))
        if part and part not in homes:
            parent = (
                neighbour.parent
                if neighbour.name != "chapters" and str(neighbour) != homes.get("")
                else neighbour
            )
            home = parent / name_between(*_below(parent, around), stem_for(part), suffix="")
            homes[part] = str(home)
        elif _below(home, around) == (None, None):
            home = neighbour
        self.paths.insert(at, str(home / name_between(*_below(home, around), stem)))
        return self.paths[at]


def _below(folder: PurePosixPath, paths: list[str]) -> tuple[str | None, str | None]:
    """The entry of this folder that holds each of two paths."""
    before, after = (
        PurePosixPath(path).relative_to(folder).parts[0] if path.startswith(f"{folder}/") else None
        for path in paths
    )
    return before, after
