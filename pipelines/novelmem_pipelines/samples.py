"""The sample novels, which a wheel carries and a checkout keeps at its top."""

from pathlib import Path


def sample_folder(name: str) -> Path:
    here = Path(__file__).parent
    return (
        next(root for root in (here, here.parents[1]) if (root / "sample_novels").is_dir())
        / "sample_novels"
        / name
    )
