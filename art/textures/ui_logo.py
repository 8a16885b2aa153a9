"""The SCRAPSTORM logo: slanted plate letters, with a gear for the O."""

import numpy as np
from scipy import ndimage

from textures._flat import WHITE, Pen, Plane, grid, halo, rgb, save, smooth

WIDTH, HEIGHT, UNIT = 1536, 768, 24.4
SLANT = 0.18
GAP = 0.7

# Each letter is 10 high: its outline, then its holes.
LETTERS: dict[str, list[tuple[float, ...]]] = {
    "S": [(2, 0, 9, 0, 9, 2.6, 3, 2.6, 3, 3.7, 7.4, 3.7, 9, 5.3, 9, 8, 7, 10, 0, 10, 0, 7.4,
           6, 7.4, 6, 6.3, 1.6, 6.3, 0, 4.7, 0, 2)],
    "C": [(2, 0, 8.4, 0, 8.4, 2.6, 3, 2.6, 3, 7.4, 8.4, 7.4, 8.4, 10, 2, 10, 0, 8, 0, 2)],
    "R": [(0, 0, 7, 0, 9, 2, 9, 5.2, 7.6, 6.6, 9.4, 10, 6.1, 10, 4.5, 6.9, 3, 6.9, 3, 10, 0, 10),
          (3, 2.6, 6, 2.6, 6, 4.4, 3, 4.4)],
    "A": [(2.4, 0, 6.6, 0, 9, 2.4, 9, 10, 6, 10, 6, 7.6, 3, 7.6, 3, 10, 0, 10, 0, 2.4),
          (3, 2.6, 6, 2.6, 6, 5.1, 3, 5.1)],
    "P": [(0, 0, 7, 0, 9, 2, 9, 5.2, 7, 7.2, 3, 7.2, 3, 10, 0, 10),
          (3, 2.6, 6, 2.6, 6, 4.7, 3, 4.7)],
    "T": [(0, 0, 9, 0, 9, 2.6, 6, 2.6, 6, 10, 3, 10, 3, 2.6, 0, 2.6)],
    "M": [(0, 0, 3.2, 0, 5.5, 3.8, 7.8, 0, 11, 0, 11, 10, 8, 10, 8, 4.8, 5.5, 8.6, 3, 4.8, 3, 10,
           0, 10)],
}


def word(text: str, left: float, top: float) -> Plane:
    pen = Pen(WIDTH, HEIGHT, UNIT)
    for letter in text:
        if letter == "O":
            middle = left + 4.9 + 5 * SLANT
            pen.gear(middle, top + 5, 5.7, 4.4, 8)
            pen.disc(middle, top + 5, 2.1, ink=0)
            left += 11.2 + GAP
            continue
        for index, shape in enumerate(LETTERS[letter]):
            corners = [value for x, y in zip(shape[::2], shape[1::2])
                       for value in (left + x + (10 - y) * SLANT, top + y)]
            pen.poly(*corners, ink=1 if index == 0 else 0)
        left += max(LETTERS[letter][0][::2]) + GAP
    return pen.plane()


def plate(top: float, light: str, dark: str) -> Plane:
    """A vertical gradient with a hard step, as on polished metal."""
    down = ((grid(WIDTH, HEIGHT)[1] + 1) * HEIGHT / 2 / UNIT - top) / 10
    share = (0.7 * np.clip(down, 0, 1) + 0.3 * smooth(0.49, 0.51, down))[..., None]
    return np.array(rgb(light)) * (1 - share) + np.array(rgb(dark)) * share


def shifted(plane: Plane, right: int, down: int) -> Plane:
    return np.roll(plane, (down, right), (0, 1))


def main() -> None:
    scrap, storm = word("SCRAP", 4.2, 3), word("STORM", 2.1, 14.4)
    pen = Pen(WIDTH, HEIGHT, UNIT)
    pen.poly(57, 1.5, 60.4, 1.5, 58, 6, 60.6, 6, 54, 13.6, 56, 8.2, 53.9, 8.2)
    for stripe in range(6):
        left = 1.8 + stripe * 2.2
        pen.poly(left + 0.6, 26, left + 2, 26, left + 1.4, 27.2, left, 27.2)
    pen.poly(15.6, 26, 55.6, 26, 55.4, 26.45, 15.4, 26.45)
    trim = pen.plane()
    letters = np.maximum(scrap, storm)
    edge = smooth(11, 9.5, ndimage.distance_transform_edt(np.maximum(letters, trim) < 0.5))
    depth = np.maximum.reduce([shifted(edge, step // 3, step) for step in range(0, 16, 2)])
    save("logo", (halo(depth, 12, 0.45), rgb("#030612")), (depth, rgb("#070d1f")),
         (scrap, plate(3, "#ffffff", "#8fa8d6")), (storm, plate(14.4, "#ffc840", "#f2560f")),
         (np.clip(letters - shifted(letters, 2, 6), 0, 1) * 0.65, WHITE),
         (np.clip(letters - shifted(letters, -2, -7), 0, 1) * 0.3, rgb("#200808")),
         (trim, rgb("#ff9a24")), indexed=True)


main()
