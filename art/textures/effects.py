"""The textures of particles and effect meshes, written to content/effects/.

Alpha is density, which an effect may erode and sharpen. Grey runs from an effect's edge colour
(black) to its main colour (white). On strips, u runs along and v across.
"""

from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

Field = Any  # a square array of floats, or one float for all of it
Texture = tuple[Field, Field]  # grey and density

SIDE = 256
V, U = (np.mgrid[0:SIDE, 0:SIDE] + 0.5) / SIDE
X, Y = 2 * U - 1, 1 - 2 * V
RADIUS, ANGLE = np.hypot(X, Y), np.arctan2(Y, X)
ACROSS = np.abs(Y)


def ramp(low: Field, high: Field, value: Field) -> Field:
    share = np.clip((value - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)


def falloff(value: Field, power: float) -> Field:
    return np.clip(1 - value, 0, 1) ** power


def noise(seed: int, along: float, across: float) -> Field:
    """Tiling noise from 0 to 1, with about so many features along u and across it."""
    white = np.random.RandomState(seed).normal(size=(SIDE, SIDE))
    waves = np.fft.fftfreq(SIDE, 1 / SIDE)
    frequency = np.hypot(waves[None, :] / along, waves[:, None] / across)
    field = np.fft.ifft2(np.fft.fft2(white) / (1 + frequency ** 3.2)).real
    return (field - field.min()) / (field.max() - field.min())


def rays(seed: int, count: float) -> Field:
    """Noise that changes only with the angle."""
    row = noise(seed, count, 1)[0]
    return np.interp(ANGLE, np.linspace(-np.pi, np.pi, SIDE, endpoint=False),
                     (row - row.min()) / np.ptp(row), period=2 * np.pi)


def billows(seed: int) -> tuple[Field, Field]:
    """A heap of balls: how much of the light from above each point catches, and its depth."""
    random = np.random.RandomState(seed)
    height, depth, light = np.full_like(X, -9), np.full_like(X, -1), np.zeros_like(X)
    for ball in range(16):
        reach = 0.58 * (ball / 15) ** 0.5
        size = 0.6 - 0.48 * reach + random.uniform(-0.05, 0.05)
        x, y = X - reach * np.cos(2.4 * ball), Y - reach * np.sin(2.4 * ball)
        inside = 1 - np.hypot(x, y) / size
        rise = np.sqrt(np.clip(size ** 2 - x ** 2 - y ** 2, 0, 1))
        top = np.where(inside > 0, rise + 0.35 * reach + random.uniform(0, 0.08), -9)
        shown = np.where(depth > 0, ramp(-0.04, 0.04, top - height), inside > depth)
        light += ((0.7 * y - 0.25 * x + 0.66 * rise) / size - light) * shown
        height, depth = np.maximum(height, top), np.maximum(depth, inside * size)
    return light, np.clip(depth / 0.3, 0, 1)


def puff() -> Texture:
    light, depth = billows(3)
    return (ramp(-0.25, 1.1, 0.75 * light + 0.4 * Y + 0.1),
            depth ** 0.7 * (0.6 + 0.4 * noise(4, 4, 4)))


def fire() -> Texture:
    light, depth = billows(8)
    heat = 0.6 * falloff(RADIUS, 0.9) + 0.32 * light + 0.45 * (noise(5, 6, 6) - 0.5)
    return ramp(0.1, 0.85, heat), depth ** 0.7 * (0.45 + 0.55 * noise(6, 4, 4))


def star() -> Texture:
    def arms(x: Field, y: Field, length: float) -> Field:
        return falloff((np.sqrt(np.abs(x)) + np.sqrt(np.abs(y))) / length, 0.9)
    density = 1.9 * arms(X, Y, 1) + 0.8 * arms(X + Y, X - Y, 0.85) + 0.4 * falloff(RADIUS, 3)
    return ramp(0.3, 1.2, density), density


def burst() -> Texture:
    density = falloff(RADIUS / (0.3 + 0.68 * rays(11, 11) ** 1.5), 1)
    return ramp(0.15, 0.6, density), 2.2 * density + 0.3 * falloff(RADIUS, 2)


def shard() -> Texture:
    x = X + 0.2 * Y
    inside = 1 - np.abs(x) / 0.55 - np.where(Y > -0.25, (Y + 0.25) / 1.2, (-0.25 - Y) / 0.6)
    return 0.1 + 0.55 * (x < 0) + 0.35 * (Y > -0.25), ramp(0, 0.12, inside)


def crescent() -> Texture:
    density = ramp(0, 0.42, np.hypot(X, Y + 0.6) - 1.04) * ramp(0.97, 0.88, RADIUS)
    return ramp(0.4, 0.9, density), density


def scorch() -> Texture:
    reach = 0.55 + 0.25 * rays(21, 18) + 0.18 * rays(22, 5)
    density = falloff(RADIUS / reach, 0.8) * (0.65 + 0.9 * noise(23, 10, 10))
    return ramp(0.25, 0.9, density), density


def embers() -> Texture:
    cracks = falloff(np.abs(noise(24, 7, 7) - 0.5) * 11, 1)
    density = cracks * ramp(1, 0.1, RADIUS) + 0.35 * falloff(RADIUS, 2)
    return density ** 2, density


def splat() -> Texture:
    body = falloff(RADIUS / (0.5 + 0.35 * rays(31, 7)), 1)
    drops = ramp(0.66, 0.85, noise(32, 9, 9)) * ramp(0.97, 0.8, RADIUS)
    density = np.maximum(2 * body, 0.6 * drops)
    return ramp(0.15, 0.9, density), density


def web() -> Texture:
    sector = (ANGLE * 9 / (2 * np.pi)) % 1 - 0.5
    spokes = ramp(0.028, 0.008, (0.5 - np.abs(sector)) * RADIUS * 2 * np.pi / 9)
    sagged = RADIUS * (1.16 - 0.64 * sector ** 2)
    threads = ramp(0.02, 0.006, np.abs(sagged % 0.19 - 0.095)) * (sagged < 0.9)
    strands = np.maximum(spokes, threads)
    return strands, (strands + 0.3 * falloff(RADIUS, 1)) * ramp(1, 0.92, RADIUS)


def frost() -> Texture:
    """Six feathered arms of ice on a thin sheet."""
    turn = (ANGLE % (np.pi / 3)) - np.pi / 6
    along, aside = RADIUS * np.cos(turn), np.abs(RADIUS * np.sin(turn))
    arms = ramp(0.022, 0.008, aside) * (RADIUS < 0.88)
    root = along - 0.7 * aside
    barbs = (ramp(0.024, 0.008, np.abs(root % 0.17 - 0.085))
             * ramp(0.02, 0, aside - np.minimum(0.45 * root, 0.5 * (0.88 - root))))
    ice = np.maximum(arms, barbs)
    sheet = (0.1 + 0.5 * noise(61, 9, 9) * RADIUS ** 2) * ramp(0.98, 0.9, RADIUS)
    return np.maximum(ice, sheet), np.maximum(0.8 * ice, sheet)


def warning() -> Texture:
    """A rim with teeth that point inwards, so that it warns by shape as well as by colour."""
    rim = ramp(0.03, 0.018, np.abs(RADIUS - 0.955))
    tooth = np.abs((ANGLE * 12 / (2 * np.pi)) % 1 - 0.5)
    teeth = ramp(0, 0.015, RADIUS - 0.76 - 0.65 * tooth) * ramp(0.89, 0.875, RADIUS)
    marks = np.maximum(rim, teeth)
    return marks, np.maximum(marks, (0.12 + 0.3 * RADIUS ** 3) * ramp(0.97, 0.95, RADIUS))


def comet() -> Texture:
    """Its head is at u = 1."""
    width = U ** 0.6 * np.sqrt(np.clip((0.99 - U) / 0.14, 1e-6, 1))
    body = falloff(ACROSS / width, 1)
    return ramp(0.35, 0.8, body) * U, 1.7 * body ** 1.3 * ramp(0, 0.55, U)


def flame() -> Texture:
    """It leaves a muzzle at u = 0."""
    width = 1.7 * U ** 0.45 * (1 - U) * (0.7 + 0.7 * noise(41, 4, 5))
    body = falloff(ACROSS / width, 1) * ramp(0.005, 0.05, U)
    return ramp(0.25, 0.75, body * (1.15 - U)), 2 * body


def strips() -> dict[str, Texture]:
    return {
        "beam": (ramp(0.42, 0.1, ACROSS), 1.3 * falloff(ACROSS, 1.6)),
        "wave": (ramp(0.6, 0.9, V), ramp(0.01, 0.9, V) ** 2 * ramp(0.99, 0.9, V)),
        "pillar": (falloff(V, 3), falloff(V, 1.8) * ramp(0.005, 0.04, V)),
        "taper": (1.0, np.sin(np.pi * U) ** 1.2),
        "comet": comet(),
        "flame": flame(),
        "noise": (0.35 + 0.9 * noise(51, 4, 4), 0.15 + 1.2 * noise(51, 4, 4)),
        "streaks": (1.0, 0.1 + 1.3 * noise(52, 12, 1.5)),
    }


def sprites() -> dict[str, Texture]:
    shine = ramp(0.22, 0.1, np.hypot(X + 0.3, Y - 0.35))
    return {
        "glow": (falloff(RADIUS, 3) * 1.4, falloff(RADIUS, 1.8)),
        "spark": (ramp(0.7, 0.15, RADIUS), ramp(0.98, 0.4, RADIUS)),
        "mist": (0.6 + 0.5 * Y, ramp(0.98, 0.1, RADIUS) * (0.3 + noise(2, 4, 4))),
        "ring": (ramp(0.75, 0.9, RADIUS), ramp(0.45, 0.9, RADIUS) ** 3 * ramp(0.98, 0.9, RADIUS)),
        "bubble": (shine + 0.7 * RADIUS ** 3,
                   (0.35 + RADIUS ** 4 + shine) * ramp(0.95, 0.85, RADIUS)),
        "puff": puff(), "fire": fire(), "star": star(), "burst": burst(), "shard": shard(),
        "crescent": crescent(),
    }


def save(textures: dict[str, Texture], side: int) -> None:
    step = SIDE // side
    for name, texture in textures.items():
        channels = np.stack([np.clip(part + 0 * X, 0, 1) for part in texture], axis=-1)
        small = channels.reshape(side, step, side, step, 2).mean(axis=(1, 3))
        image = Image.fromarray(np.round(small * 255).astype(np.uint8), "LA")
        image.save(Path("content/effects") / f"{name}.png", optimize=True)


save(sprites() | strips(), 128)
save({"scorch": scorch(), "embers": embers(), "splat": splat(), "web": web(),
      "frost": frost(), "warning": warning()}, SIDE)
