"""Who narrates, who speaks, whom the pronouns mean, and who is in each scene."""

from novelmem.reading.voices.attribution import attribute
from novelmem.reading.voices.narrator import choose_narrators, sight_narrator
from novelmem.reading.voices.presence import scenes
from novelmem.reading.voices.style import VoiceProfile, profile

__all__ = ["VoiceProfile", "attribute", "choose_narrators", "profile", "scenes", "sight_narrator"]
