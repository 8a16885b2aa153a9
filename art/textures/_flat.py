"""Flat shapes for the UI. An icon is three lines:

    with icon("plus") as pen:
        pen.line(4, 12, 20, 12, width=4)
        pen.line(12, 4, 12, 20, width=4)

Icons are white on a grid of 24 by 24, y downwards; the UI tints them. `ink=0` erases.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

FOLDER = Path("content/ui")
OVERSAMPLING = 4
ICON_PIXELS = 128
ICON_GRID = 24

Plane = Any  # a two-dimensional array of floats from 0 to 1
Color = tuple[float, float, float]
WHITE = (1.0, 1.0, 1.0)


def rgb(code: str) -> Color:
    return (int(code[1:3], 16) / 255, int(code[3:5], 16) / 255, int(code[5:7], 16) / 255)


class Pen:
    """Draws coverage. Angles are degrees, clockwise from the right."""

    def __init__(self, width: int, height: int, unit: float = 1) -> None:
        self.size = (width, height)
        self.unit = unit * OVERSAMPLING
        self.image = Image.new("L", (width * OVERSAMPLING, height * OVERSAMPLING))
        self.draw = ImageDraw.Draw(self.image)

    def poly(self, *xy: float, ink: float = 1) -> None:
        self.draw.polygon([value * self.unit for value in xy], fill=round(ink * 255))

    def box(self, left: float, top: float, right: float, bottom: float, ink: float = 1) -> None:
        self.poly(left, top, right, top, right, bottom, left, bottom, ink=ink)

    def disc(self, x: float, y: float, radius: float, ink: float = 1) -> None:
        self.star(x, y, radius, radius, 32, ink=ink)

    def line(self, *xy: float, width: float = 2, ink: float = 1) -> None:
        self.draw.line([value * self.unit for value in xy], fill=round(ink * 255),
                       width=round(width * self.unit))
        for x, y in zip(xy[::2], xy[1::2]):
            self.disc(x, y, width / 2, ink)

    def arc(self, x: float, y: float, radius: float, start: float = 0, end: float = 360,
            width: float = 2, ink: float = 1) -> None:
        angles = [start + (end - start) * step / 96 for step in range(97)]
        outer = [value for angle in angles for value in polar(x, y, radius + width / 2, angle)]
        inner = [value for angle in angles[::-1]
                 for value in polar(x, y, radius - width / 2, angle)]
        self.poly(*outer, *inner, ink=ink)

    def star(self, x: float, y: float, outer: float, inner: float, points: int,
             twist: float = 0, ink: float = 1) -> None:
        corners: list[float] = []
        for point in range(points):
            corners += polar(x, y, outer, 360 * point / points - 90)
            corners += polar(x, y, inner, 360 * (point + 0.5 + twist) / points - 90)
        self.poly(*corners, ink=ink)

    def gear(self, x: float, y: float, outer: float, inner: float, teeth: int = 8) -> None:
        corners: list[float] = []
        for tooth in range(teeth):
            for radius, part in ((inner, -0.3), (outer, -0.18), (outer, 0.18), (inner, 0.3)):
                corners += polar(x, y, radius, 360 * (tooth + part) / teeth)
        self.poly(*corners)

    def plane(self) -> Plane:
        return np.asarray(self.image.reduce(OVERSAMPLING)) / 255


def polar(x: float, y: float, radius: float, degrees: float) -> tuple[float, float]:
    angle = math.radians(degrees)
    return (x + radius * math.cos(angle), y + radius * math.sin(angle))


def grid(width: int, height: int) -> tuple[Plane, Plane]:
    """The x and y of every pixel's centre, from -1 to 1."""
    x, y = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    return x * 2 - 1, y * 2 - 1


def smooth(low: float, high: float, values: Plane) -> Plane:
    share = np.clip((values - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)


def halo(plane: Plane, pixels: float, strength: float) -> Plane:
    return np.clip(ndimage.gaussian_filter(plane, pixels) * 2, 0, 1) * strength


def save(name: str, *layers: tuple[Plane, Any], indexed: bool = False) -> None:
    """Writes (coverage, colour) layers, lowest first. A colour may also be an array of them.
    An `indexed` picture has 256 colours and half the bytes."""
    alpha = np.zeros(layers[0][0].shape)
    color = np.zeros((*alpha.shape, 3))
    for coverage, paint in layers:
        color = color * (1 - coverage[..., None]) + np.asarray(paint) * coverage[..., None]
        alpha = alpha * (1 - coverage) + coverage
    # Clear pixels take the nearest colour, or filtering would darken the edges.
    nearest = ndimage.distance_transform_edt(alpha < 1e-3, return_indices=True)[1]
    color = (color / np.maximum(alpha, 1e-6)[..., None])[nearest[0], nearest[1]]
    pixels = np.clip(np.dstack([color, alpha]) * 255 + 0.5, 0, 255).astype(np.uint8)
    path = FOLDER / f"{name}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    picture = Image.fromarray(pixels, "RGBA")
    if indexed:
        picture = picture.quantize(method=Image.Quantize.LIBIMAGEQUANT)
    picture.save(path, optimize=True)


@contextmanager
def icon(name: str) -> Iterator[Pen]:
    pen = Pen(ICON_PIXELS, ICON_PIXELS, ICON_PIXELS / ICON_GRID)
    yield pen
    save(f"icons/{name}", (pen.plane(), WHITE))
