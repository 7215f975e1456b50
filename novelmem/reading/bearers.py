"""Groups names by their bearer."""


class Bearers:
    """Union-find over names. networkx has one, but importing it would double the time of a search."""

    def __init__(self) -> None:
        self._parent: dict[str, str] = {}

    def root(self, name: str) -> str:
        if name not in self._parent:
            return name
        trail = []
        while name in self._parent:
            trail.append(name)
            name = self._parent[name]
        self._parent.update(dict.fromkeys(trail, name))
        return name

    def join(self, name: str, other: str) -> None:
        first, second = sorted([self.root(name), self.root(other)])
        if first != second:
            self._parent[second] = first
