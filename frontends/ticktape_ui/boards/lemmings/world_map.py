"""The campaign: its levels, their goals, and a picture of each land for the map."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np
from numpy.typing import ArrayLike

from ticktape.games.lemmings import campaign as rules
from ticktape.games.lemmings.lands import Land
from ticktape_ui import Art, Box, Campaign, Image, Level, Node, Stamps, clock_text
from ticktape_ui import Land as MapLand
from ticktape_ui.boards.lemmings import animals, plants
from ticktape_ui.boards.lemmings.looks import LOOKS
from ticktape_ui.boards.lemmings.shapes import COLOUR, NORMAL, PLACE, Floats, Shape

_HORIZON = 0.3
_SUN = np.array((-0.5, -0.5, 0.7))


@cache
def campaign() -> Campaign:
    lands = (
        MapLand(
            land.heading,
            tuple(_level(one) for one in rules.LEVELS if one.land is land),
            partial(_picture, land),
        )
        for land in Land
    )
    return Campaign("campaign", "level", tuple(lands), rules.stars)


def _level(level: rules.Level) -> Level:
    wanted = -(-level.flock * level.save_percent // 100)
    goals = "Reach home", f"Bring {wanted} home", f"Finish in {clock_text(level.par_s, 1)}"
    return Level(level.title, level.idea, goals)


def _picture(land: Land, box: Box) -> Iterator[Node]:
    yield Image(Art(_landscape, (land,)), box)
    things = (
        plants.hillside_tree(land),
        plants.tree(land),
        plants.rock(land, 1),
        animals.grazer(land),
    )
    arts = tuple(Art(_portrait, (thing,)) for thing in things)
    random, unit = np.random.default_rng(list(Land).index(land)), (box.width * box.height) ** 0.5
    for top, bottom, share, count in (
        (0.36, 0.5, 0.085, 14),
        (0.52, 0.74, 0.125, 8),
        (0.76, 1, 0.17, 7),
    ):
        side = round(share * unit)
        lefts = (
            (random.permutation(count) + random.uniform(size=count)) / count * (box.width - side)
        )
        feet = np.linspace(top, bottom, count) * box.height
        kinds = random.choice(len(arts), count, p=(0.5, 0.3, 0.08, 0.12))
        places = zip(
            (box.x + lefts).tolist(), (box.y + feet - side).tolist(), kinds.tolist(), strict=True
        )
        yield Stamps(arts, side, tuple(places))


def _landscape(width: int, height: int, land: Land) -> Floats:
    """Sky, mountains and rolling ground, whose edges meet those of the other lands."""
    air, soil = LOOKS[land].air, LOOKS[land].soil
    x, y = np.linspace(0, 1, width, dtype=np.float32), np.linspace(0, 1, height, dtype=np.float32)
    picture, wide = np.ones((height, width, 4), np.float32), x * width / height

    def lay(colour: ArrayLike, cover: ArrayLike, rows: slice = slice(None)) -> None:
        part = picture[rows, :, :3]
        part += (np.asarray(colour, np.float32) - part) * np.clip(cover, 0, 1, dtype=np.float32)[
            ..., None
        ]

    def below(line: Floats, colour: ArrayLike) -> None:
        first, last = int(line.min() * height), int(line.max() * height) + 2
        lay(colour, (y[first:last, None] - line) * height, slice(first, last))
        picture[last:, :, :3] = colour

    sky = slice(int(_HORIZON * height) + 30)
    up = y[sky, None]
    picture[sky, :, :3] = air.zenith
    lay(air.sun_haze if land is Land.CINDERS else air.haze, up / _HORIZON, sky)
    if land is Land.TUNDRA:
        rise = (0.17 + 0.025 * np.sin(11 * wide) + 0.01 * np.sin(29 * wide) - up) / 0.12
        lay(
            (0.2, 0.95, 0.6), np.minimum(8 * rise, 1 - rise) * (0.6 + 0.1 * np.sin(160 * wide)), sky
        )
        picture[sky][np.random.default_rng(1).uniform(size=picture[sky].shape[:2]) < 0.002] = 1
    else:
        lay((1, 0.93, 0.7), (0.045 - np.hypot(wide - 0.3 * wide[-1], up - 0.16)) * height, sky)
    peaks_across = 13 * (width / height) ** 0.3
    peaks = (
        0.25
        - 0.1 * np.abs(np.sin(np.pi * x)) ** 0.3 * (1 - np.abs(np.sin(peaks_across * x + 1)))
        + 0.004 * np.sin(70 * wide)
    )
    peaks = np.maximum(peaks, 0.185) if land is Land.CINDERS else peaks
    below(peaks, (1, 0.45, 0.1) if land is Land.CINDERS else (0.93, 0.95, 1))
    below(np.maximum(peaks, 0.195 + 0.008 * np.sin(120 * wide)), np.add(soil.peak, air.haze) / 2.2)
    light = np.add(air.skylight, 0.6 * np.array(air.sunlight))
    for band, colour in enumerate((soil.high, soil.patch, soil.low, soil.patch, soil.low)):
        line = (
            _HORIZON
            + 0.145 * band
            + 0.028 * np.sin(2 * np.pi * x + band * np.pi) * np.cos(4 * x + band)
        )
        hazy = 0.3 / (1 + band) ** 2
        below(
            line,
            np.clip(colour * light * (1 - hazy - 0.03 * band) + np.multiply(air.haze, hazy), 0, 1),
        )
    return picture


def _portrait(width: int, height: int, model: Shape) -> Floats:
    """A model as seen from the side, with its feet on the bottom edge."""
    picture, scale = np.zeros((2 * height, 2 * width, 4)), 2 * height / 3.2
    y, x = np.mgrid[2 * height : 0 : -1, -width:width] / scale
    faces = model.faceted().vertices.reshape(-1, 3, model.vertices.shape[1])
    for face in sorted(faces, key=lambda one: -one[:, 1].mean()):
        corners, normal = face[:, PLACE][:, ::2], face[0, NORMAL]
        if normal[1] < 0:
            sides = zip(corners, np.roll(corners, -1, axis=0), strict=True)
            inside = np.all(
                [(c - a) * (y - b) >= (d - b) * (x - a) for (a, b), (c, d) in sides], axis=0
            )
            picture[inside] = *face[:, COLOUR].mean(axis=0) * (0.7 + 0.35 * normal @ _SUN), 1
    pixels: Floats = picture.reshape(height, 2, width, 2, 4).mean(axis=(1, 3))
    pixels[..., :3] /= np.maximum(pixels[..., 3:], 0.01)
    return pixels.clip(0, 1)
