"""The names of the computer players."""

from typing import Literal, TypeAlias, get_args

Level: TypeAlias = Literal[
    "beginner", "easy", "casual", "steady", "normal", "keen", "sharp", "cunning", "expert"
]
LEVELS: tuple[Level, ...] = get_args(Level)
"""The weakest first."""
