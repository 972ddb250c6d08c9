"""A QR code, as an image."""

from functools import lru_cache
from urllib.parse import quote

from ticktape_ui.pages.parts import QrCode
from ticktape_web.browser.pages.markup import Node, element


def qr_code(part: QrCode) -> Node:
    return element("img.qr", src=_image_of(part), alt=f"QR code for {part.text}")


@lru_cache(maxsize=1)
def _image_of(part: QrCode) -> str:
    rows = part.squares()
    dark = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, on in enumerate(row) if on)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(rows)} {len(rows)}">'
        f'<path d="{"".join(dark)}" shape-rendering="crispEdges"/></svg>'
    )
    return f"data:image/svg+xml,{quote(svg)}"
