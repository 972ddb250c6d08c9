"""The three lands, and what things are called in each."""

from enum import StrEnum

SECTIONS_PER_LAND = 4


class Land(StrEnum):
    VALE = "vale"
    TUNDRA = "tundra"
    CINDERS = "cinders"

    @property
    def heading(self) -> str:
        return f"The {self.value.capitalize()}"


_NAMES = {
    ("predator", Land.VALE): "wolf",
    ("predator", Land.TUNDRA): "snow wolf",
    ("predator", Land.CINDERS): "jackal",
    ("boulder", Land.TUNDRA): "snowball",
}


def land_at(section: int) -> Land:
    """A track that is drawn by lot passes through each land in turn."""
    return list(Land)[section // SECTIONS_PER_LAND % len(Land)]


def name_of(kind: str, land: Land) -> str:
    return _NAMES.get((kind, land), kind.replace("_", " ").replace("seesaw", "see-saw"))
