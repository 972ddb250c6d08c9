"""How many pixels a renderer gives a viewport, as a scale on those that it covers."""

from bisect import bisect_right
from statistics import median
from typing import Literal, TypeAlias

Quality: TypeAlias = Literal["auto", "low", "medium", "high"]

_FIXED = {"low": 0.5, "medium": 1.0, "high": 2.0}
_STEPS = (0.25, 0.33, 0.42, 0.5, 0.6, 0.72, 0.85, 1.0, 1.5)
_MOST_SUPERSAMPLED_PIXELS = 4_200_000
_FEWEST_PIXELS = 180_000
"""Below this, triangles cost more than pixels do, and the picture only gets worse."""
_FRAMES_JUDGED = 12
_FEWEST_FRAMES_JUDGED = 3
_PATIENCE_S = 0.6
_SLOW_S = 1 / 34
_SMOOTH_S = 1 / 55
_FORGIVEN_AFTER_FRAMES = 1200


class RenderScale:
    """With quality "auto", it steps down while frames are slow, and up while they are smooth.

    It begins with a pixel for each dp, as a dense screen may have far too many.
    """

    def __init__(self, quality: Quality, density: float = 1.0) -> None:
        if quality != "auto" and quality not in _FIXED:
            raise ValueError(f"the quality {quality!r} is none of auto, {', '.join(_FIXED)}")
        self.quality = quality
        self._fixed = _FIXED.get(quality)
        self._step = _step_within(min(1.0, 1 / density))
        self._frames_s: list[float] = []
        self._ceiling, self._frames_since_slow = len(_STEPS) - 1, 0

    @property
    def scale(self) -> float:
        return self._fixed or _STEPS[self._step]

    def size_for(self, width: float, height: float) -> tuple[int, int]:
        pixels = max(width * height, 1)
        least = min(1, (_FEWEST_PIXELS / pixels) ** 0.5)
        most = max(1, (_MOST_SUPERSAMPLED_PIXELS / pixels) ** 0.5)
        scale = min(max(self.scale, least), most)
        return max(16, round(width * scale)), max(16, round(height * scale))

    def note_frame(self, seconds: float, drawing_s: float) -> None:
        """Fewer pixels are no cure for frames that are slow for some other reason."""
        self._frames_s.append(seconds)
        self._frames_since_slow += 1
        enough = _FEWEST_FRAMES_JUDGED if sum(self._frames_s) > _PATIENCE_S else _FRAMES_JUDGED
        if len(self._frames_s) < enough:
            return
        usual_s = median(self._frames_s)
        self._frames_s.clear()
        slow = usual_s > (_SMOOTH_S if self.scale > 1 else _SLOW_S)
        if slow and drawing_s > usual_s / 4:
            # The step that was too slow is not tried again soon, or the picture would flicker.
            self._ceiling = max(0, self._step - 1)
            bearable = self.scale * (_SLOW_S / min(drawing_s, usual_s)) ** 0.5
            self._step = min(self._ceiling, _step_within(bearable) + 1)
            self._frames_since_slow = 0
        elif usual_s < _SMOOTH_S:
            if self._frames_since_slow > _FORGIVEN_AFTER_FRAMES:
                self._ceiling = len(_STEPS) - 1
            self._step = min(self._step + 1, self._ceiling)


def _step_within(scale: float) -> int:
    return max(0, bisect_right(_STEPS, scale) - 1)
