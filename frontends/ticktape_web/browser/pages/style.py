"""The theme and the icons, for the style sheet."""

from functools import cache
from urllib.parse import quote

from ticktape_ui import theme
from ticktape_ui.scene.buttons import DISABLED_OPACITY, FILL_AND_INK
from ticktape_ui.scene.icons import icon_svg


def variables() -> dict[str, str]:
    """`theme.ON_ACCENT` is --on-accent."""
    found = {"--disabled": str(DISABLED_OPACITY), "--transition": f"{theme.TRANSITION_S}s"}
    for name, value in vars(theme).items():
        if name.isupper() and isinstance(value, tuple | int):
            css = f"{value}px" if isinstance(value, int) else _colour(value)
            found[f"--{name.lower().replace('_', '-')}"] = css
    for look, (fill, ink) in FILL_AND_INK.items():
        found |= {f"--{look}-fill": _colour(fill), f"--{look}-ink": _colour(ink)}
    return found


@cache
def icon_mask(name: str) -> str:
    return f'url("data:image/svg+xml,{quote(icon_svg(name))}")'


def _colour(colour: theme.Colour) -> str:
    red, green, blue = (round(255 * share) for share in colour[:3])
    return f"rgb({red} {green} {blue} / {colour[3]:g})"
