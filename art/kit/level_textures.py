"""Small textures that tile. Each gives a grey that a paint's colour tints, and a relief."""

from dataclasses import dataclass
from typing import Callable

import numpy as np

from .finish import CAST, MATT, SATIN, Finish

SIZE = 256
V, U = (np.mgrid[0:SIZE, 0:SIZE] + 0.5) / SIZE
FLAT = np.zeros((SIZE, SIZE))
CREVICE_REACH = 14  # features a side, of the ground that a crevice is measured from
CREVICE_SHADE = 0.3  # for each texel of depth
DEEPEST_SHADE = 0.35
WET_ROUGHNESS = 0.12
# Under a mean roughness of 0.35 a surface reflects on `low` too, which is slow for a whole floor.
GLAZE = Finish(0.34, 0)
SHEET = Finish(0.33, 0.6)


@dataclass
class Texture:
    shade: np.ndarray
    height: np.ndarray  # in texels
    finish: Finish = MATT  # unless the paint has its own
    dirt: np.ndarray | float = 0  # 1 doubles the roughness and hides the metal; -1 polishes

    def normals(self, finish: Finish) -> np.ndarray:
        slopes = np.array([np.roll(self.height, 1, axis) - np.roll(self.height, -1, axis)
                           for axis in (1, 0)]) / 2
        if finish.roughness < WET_ROUGHNESS:
            # Water levels the grain, which would scatter the reflection, and leaves the joints.
            slopes *= 0.12 + 0.88 * ease(np.hypot(*slopes), 0.2, 0.5)
        normals = np.dstack((*slopes, FLAT + 1))
        return 0.5 + 0.5 * normals / np.linalg.norm(normals, axis=2, keepdims=True)

    def finishes(self, finish: Finish) -> np.ndarray:
        """Occlusion, roughness and metal."""
        depth = blur(self.height, CREVICE_REACH, CREVICE_REACH) - self.height
        return np.dstack((np.clip(1 - CREVICE_SHADE * depth, DEEPEST_SHADE, 1),
                          finish.roughness * 2 ** (FLAT + self.dirt),
                          finish.metallic * np.clip(FLAT + 1 - self.dirt, 0, 1)))


def blur(values: np.ndarray, across: float, down: float) -> np.ndarray:
    """Leaves about so many features each way."""
    frequency = np.fft.fftfreq(SIZE, 1 / SIZE)
    keep = np.exp(-(frequency[None] / across) ** 2 - (frequency[:, None] / down) ** 2)
    return np.fft.ifft2(np.fft.fft2(values) * keep).real


def noise(seed: int, across: float, down: float | None = None) -> np.ndarray:
    """Tiling noise with a deviation of 1 and about so many features each way."""
    values = blur(np.random.default_rng(seed).normal(size=(SIZE, SIZE)), across, down or across)
    return (values - values.mean()) / values.std()


def ease(values: np.ndarray, low: float, high: float) -> np.ndarray:
    share = np.clip((values - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)


class Blocks:
    """Courses of blocks, whose edges wander by `ragged` texels."""

    def __init__(self, columns: int, rows: int, stagger: float = 0, ragged: float = 0) -> None:
        row = (V * rows).astype(int)
        along = (U * columns + row * stagger) % columns
        # From the middle of each block, and from its nearest edge, in texels.
        self.x = (along % 1 - 0.5) * SIZE / columns
        self.y = (V * rows % 1 - 0.5) * SIZE / rows
        self.inset = np.minimum(SIZE / columns / 2 - abs(self.x), SIZE / rows / 2 - abs(self.y))
        self.inset -= ragged * abs(noise(rows, 22))
        self.own = np.random.default_rng(rows).random((4, rows, columns))[:, row, along.astype(int)]

    def joints(self) -> np.ndarray:
        return 1 - ease(self.inset, 0.8, 2.6)

    def shade(self, joint: float, vary: float) -> np.ndarray:
        return (1 - vary * self.own[0]) * np.interp(self.inset, (0.8, 2.2, 6), (joint, 1, 0.95))

    def height(self, depth: float, bevel: float, tilt: float) -> np.ndarray:
        """Each block leans its own way, by a slope of up to `tilt`."""
        lean = 2 * tilt * (self.x * (self.own[1] - 0.5) + self.y * (self.own[2] - 0.5))
        return (depth + lean) * ease(self.inset, 0, bevel)


def cell_borders(seed: int, count: int, wander: float) -> np.ndarray:
    """How far each texel is from a border between random cells, as a share of the side."""
    seeds = np.random.default_rng(seed).random((count, 2))
    across = abs((U + wander * noise(seed + 1, 8))[..., None] - seeds[:, 0]) % 1
    down = abs((V + wander * noise(seed + 2, 8))[..., None] - seeds[:, 1]) % 1
    nearest = np.sort(np.hypot(np.minimum(across, 1 - across), np.minimum(down, 1 - down)))
    return nearest[..., 1] - nearest[..., 0]


def tiles() -> Texture:
    laid = Blocks(4, 4)
    return Texture(laid.shade(0.62, 0.08) + 0.01 * noise(1, 20),
                   laid.height(2.4, 5, 0.03) + 0.12 * noise(1, 7), GLAZE,
                   1.2 * laid.joints() + 0.2 * noise(2, 5))


def marble() -> Texture:
    """Large slabs, each veined its own way."""
    laid = Blocks(4, 4)
    veins = ease(abs(np.sin(0.9 * noise(3, 3) + 0.12 * noise(4, 16) + 9 * laid.own[3])), 0.25, 0)
    return Texture(0.96 - 0.12 * laid.own[0] - 0.09 * veins - 0.25 * ease(laid.inset, 1.5, 0.5),
                   laid.height(1.3, 3, 0.02), Finish(0.5, 0), 0.15 * noise(2, 5))


def checker() -> Texture:
    laid = Blocks(4, 4)
    return Texture(laid.shade(0.8, 0.05) * (1 - 0.45 * ((U * 4 // 1 + V * 4 // 1) % 2)),
                   laid.height(1.6, 4, 0.015) + 0.06 * noise(1, 7), GLAZE,
                   1.2 * laid.joints() + 0.25 * noise(2, 4))


def bricks() -> Texture:
    laid = Blocks(4, 8, 0.5, 0.8)
    return Texture(laid.shade(0.55, 0.25) + 0.025 * noise(2, 30),
                   laid.height(3.6, 6, 0.1) + 0.22 * noise(2, 30) + 0.3 * noise(3, 11),
                   Finish(0.65, 0), 0.5 * laid.joints() - 0.3 * laid.own[3])


def flagstones() -> Texture:
    laid = Blocks(2, 4, 0.5, 0.8)
    flakes = ease(noise(4, 7), 0.3, 0.7)
    return Texture(laid.shade(0.5, 0.24) + 0.02 * noise(3, 8) + 0.03 * flakes,
                   laid.height(4, 8, 0.05) + 0.6 * flakes + 0.3 * noise(3, 8), SATIN,
                   laid.joints() + 0.4 * flakes - 0.4 * laid.own[3])


def planks() -> Texture:
    laid = Blocks(1, 8, 0.375)
    grain = noise(4, 3, 60)
    return Texture(laid.shade(0.5, 0.2) + 0.03 * grain, laid.height(2.4, 4, 0.02) + 0.14 * grain,
                   SATIN, laid.joints() - 0.12 * grain)


def plates() -> Texture:
    laid = Blocks(2, 2)
    rivets = np.hypot(51 - abs(laid.x), 51 - abs(laid.y))
    stains = ease(noise(1, 4), 0.2, 1.6)
    return Texture(laid.shade(0.5, 0.14) * np.interp(rivets, (3, 5, 7), (1.08, 0.65, 1))
                   - 0.04 * stains + 0.012 * noise(2, 50, 6),
                   laid.height(3.4, 6, 0.04) + 3 * ease(rivets, 5.5, 0) + 0.4 * noise(3, 4), SHEET,
                   laid.joints() + 0.5 * stains + 0.3 * laid.own[3] + 0.08 * noise(2, 50, 6))


def treads() -> Texture:
    """Floor plates with raised lozenges inside a riveted border."""
    laid = Blocks(2, 2)
    base = plates()
    x, y = U * 12 % 1 - 0.5, V * 12 % 1 - 0.5
    x *= 1 - 2 * ((U * 12 // 1 + V * 12 // 1) % 2)
    raised = ease(np.hypot((x + y) / 0.85, (x - y) / 0.3), 1, 0.2)
    raised *= (np.maximum(abs(laid.x), abs(laid.y)) < 43) & (laid.own[0] < laid.own[0].max())
    return Texture(base.shade + 0.1 * raised, base.height + 1.3 * raised, SHEET, base.dirt)


def grate() -> Texture:
    bars = ease(np.minimum(abs(U * 8 % 1 - 0.15), abs(V * 8 % 1 - 0.15)), 0.2, 0.08)
    bars = np.maximum(bars, ease(np.maximum(U * 8 % 1, V * 8 % 1), 0.95, 1.07))
    return Texture(0.35 + 0.6 * ease(bars, 0.1, 0.6), 4 * bars, CAST, 1 - 1.3 * bars)


def ribs() -> Texture:
    wave = np.clip(2 * np.sin(U * 16 * np.pi), -1, 1)
    streaks = noise(5, 14, 2)
    return Texture(0.83 + 0.13 * wave + 0.02 * streaks, 2.2 * wave + 0.25 * noise(6, 4), SHEET,
                   0.3 + 0.15 * streaks)


def hazard() -> Texture:
    """Stripes, chipped to the metal."""
    chips = ease(noise(6, 14), 1.4, 1.9)
    stripes = np.where((U + V) * 4 % 1 < 0.5, 0.95, 0.16) + 0.02 * noise(6, 12)
    return Texture(stripes + (0.5 - stripes) * 0.6 * chips, -0.6 * chips, Finish(0.25, 1),
                   1 - 0.7 * chips)


def concrete() -> Texture:
    """Cast in panels, with the holes that the ties left."""
    cast = Blocks(1, 2)
    holes = ease(np.hypot(96 - abs(cast.x), 38 - abs(cast.y)), 4.5, 1.5)
    pits = ease(noise(9, 40), 2.3, 3)
    return Texture(0.95 * cast.shade(0.8, 0.05) + 0.025 * noise(7, 4) + 0.012 * noise(8, 50)
                   - 0.1 * holes,
                   cast.height(2.4, 4, 0.01) - 2.5 * holes + 0.6 * noise(7, 6)
                   + 0.12 * noise(8, 30) - 0.6 * pits, SATIN, 0.15 * noise(7, 4))


def carpet() -> Texture:
    """Squares whose cords run by turns along and across."""
    laid = Blocks(2, 2)
    cords = np.sin(2 * np.pi * 24 * np.where((U * 2 // 1 + V * 2 // 1) % 2, U, V))
    return Texture(laid.shade(0.9, 0.07) * (0.94 + 0.03 * noise(9, 50)),
                   laid.height(0.8, 3, 0) + 0.35 * cords + 0.16 * noise(9, 40))


def soil() -> Texture:
    pebbles = ease(noise(11, 20), 1.3, 2.4)
    return Texture(0.81 + 0.05 * noise(10, 6) + 0.04 * noise(11, 36) + 0.12 * pebbles,
                   1.5 * noise(10, 6) + 0.2 * noise(11, 30) + 2 * pebbles)


def bark() -> Texture:
    furrows = noise(12, 26, 3)
    return Texture(0.78 + 0.11 * furrows, 1.6 * furrows)


def snow() -> Texture:
    """Ripples that the wind has left."""
    ripples = noise(13, 4, 11)
    return Texture(0.945 + 0.017 * ripples + 0.011 * noise(14, 55),
                   1.15 * ripples + 0.2 * noise(14, 30), SATIN)


def ice() -> Texture:
    """Pale cracks between slabs."""
    border = cell_borders(5, 9, 0.008)
    return Texture(np.interp(border, (0, 0.014, 0.12), (1, 0.76, 0.66)) + 0.025 * noise(5, 5),
                   1.2 * ease(border, 0, 0.02) + 0.2 * noise(5, 5), Finish(0.12, 0),
                   1.5 * ease(border, 0.03, 0))


def crust() -> np.ndarray:
    """Dark floes, parted by veins that swell into pools where it is hot."""
    heat = ease(noise(20, 2.5), -1.4, 1.8)
    wide, fine = cell_borders(21, 26, 0.007), cell_borders(24, 150, 0.004)
    width = 0.006 + 0.036 * heat ** 2
    return (0.06 + 0.03 * noise(27, 30) + 0.26 * heat * np.exp(-wide / 0.05)
            + (0.25 + 0.5 * heat) * ease(wide / width, 1.3, 0.2)
            + 0.22 * heat * ease(fine, 0.012, 0) * np.exp(-wide / 0.09))


def melt() -> np.ndarray:
    """Cooling skin, with bright seams between."""
    seams = np.exp(-cell_borders(30, 40, 0.014) / 0.03)
    return 0.6 + 0.34 * seams + 0.07 * noise(33, 4) + 0.02 * noise(34, 30)


TEXTURES: dict[str, Callable[[], Texture]] = {
    make.__name__: make for make in (
        tiles, marble, checker, bricks, flagstones, planks, plates, treads, grate, ribs, hazard,
        concrete, carpet, soil, bark, snow, ice)}
GLOWS: dict[str, Callable[[], np.ndarray]] = {"crust": crust, "melt": melt}
