"""Small grey textures that tile. A paint's colour tints them."""

from typing import Callable

import numpy as np

SIZE = 128
V, U = (np.mgrid[0:SIZE, 0:SIZE] + 0.5) / SIZE


def noise(seed: int, across: float, down: float | None = None) -> np.ndarray:
    """Tiling noise with a deviation of 1 and about so many features each way."""
    frequency = np.fft.fftfreq(SIZE, 1 / SIZE)
    keep = np.exp(-(frequency[None] / across) ** 2 - (frequency[:, None] / (down or across)) ** 2)
    white = np.random.default_rng(seed).normal(size=(SIZE, SIZE))
    values = np.fft.ifft2(np.fft.fft2(white) * keep).real
    return (values - values.mean()) / values.std()


def blocks(columns: int, rows: int, stagger: float, joint: float, vary: float) -> np.ndarray:
    """Courses of blocks, each of its own shade, with joints as dark as `joint`."""
    row = (V * rows).astype(int)
    along = (U * columns + row * stagger) % columns
    shades = 1 - vary * np.random.default_rng(rows).random((rows, columns))
    inset = np.minimum((0.5 - abs(along % 1 - 0.5)) / columns,
                       (0.5 - abs(V * rows % 1 - 0.5)) / rows) * SIZE
    return shades[row, along.astype(int)] * np.interp(inset, (0.5, 1.5, 3), (joint, 1, 0.95))


def plates() -> np.ndarray:
    rivet = np.hypot(0.4 - abs(U * 2 % 1 - 0.5), 0.4 - abs(V * 2 % 1 - 0.5)) * SIZE / 2
    return (blocks(2, 2, 0, 0.5, 0.12) * np.interp(rivet, (1, 2, 3), (1.05, 0.65, 1))
            + 0.02 * noise(1, 4) + 0.012 * noise(2, 50, 6))


def ice() -> np.ndarray:
    """Pale cracks along the borders of random cells."""
    seeds = np.random.default_rng(5).random((9, 2))
    across = abs((U + 0.008 * noise(3, 8))[..., None] - seeds[:, 0]) % 1
    down = abs((V + 0.008 * noise(4, 8))[..., None] - seeds[:, 1]) % 1
    nearest = np.sort(np.hypot(np.minimum(across, 1 - across), np.minimum(down, 1 - down)))
    border = nearest[..., 1] - nearest[..., 0]
    return np.interp(border, (0, 0.014, 0.12), (1, 0.76, 0.66)) + 0.025 * noise(5, 5)


TEXTURES: dict[str, Callable[[], np.ndarray]] = {
    "tiles": lambda: blocks(4, 4, 0, 0.62, 0.08) + 0.01 * noise(1, 20),
    "checker": lambda: blocks(4, 4, 0, 0.8, 0.05) * (1 - 0.45 * ((U * 4 // 1 + V * 4 // 1) % 2)),
    "bricks": lambda: blocks(4, 8, 0.5, 0.55, 0.25) + 0.025 * noise(2, 30),
    "flagstones": lambda: blocks(2, 4, 0.5, 0.5, 0.2) + 0.03 * noise(3, 8),
    "planks": lambda: blocks(1, 8, 0.375, 0.5, 0.2) + 0.03 * noise(4, 3, 60),
    "plates": plates,
    "grate": lambda: np.where((U * 8 % 1 < 0.3) | (V * 8 % 1 < 0.3), 0.95, 0.35),
    "ribs": lambda: 0.83 + 0.13 * np.clip(2 * np.sin(U * 16 * np.pi), -1, 1)
    + 0.02 * noise(5, 14, 2),
    "hazard": lambda: np.where((U + V) * 4 % 1 < 0.5, 0.95, 0.16) + 0.02 * noise(6, 12),
    "concrete": lambda: 0.9 + 0.025 * noise(7, 4) + 0.02 * noise(8, 50),
    "carpet": lambda: blocks(2, 2, 0, 0.9, 0.07) * (0.94 + 0.03 * noise(9, 70)),
    "soil": lambda: 0.82 + 0.05 * noise(10, 6) + 0.05 * noise(11, 36),
    "bark": lambda: 0.78 + 0.11 * noise(12, 26, 3),
    "snow": lambda: 0.945 + 0.017 * noise(13, 4, 13) + 0.011 * noise(14, 55),
    "ice": ice,
}
