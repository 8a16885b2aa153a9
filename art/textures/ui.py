"""The UI's panels, sights, gradients and orb textures. Most are white, for the UI to tint."""

import numpy as np
from scipy import ndimage

from textures._flat import WHITE, Pen, Plane, grid, halo, polar, rgb, save, smooth

BLACK = (0.0, 0.0, 0.0)
SLICED = 96  # the side of a nine-slice sprite; its outer thirds are the border


def cut_box(inset: float) -> Plane:
    """A square with two opposite corners cut off."""
    pen = Pen(SLICED, SLICED)
    low, high, cut = inset, SLICED - inset, 28 - inset * 0.586
    pen.poly(low + cut, low, high, low, high, high - cut, high - cut, high, low, high,
             low, low + cut)
    return pen.plane()


def panels() -> None:
    whole = cut_box(0)
    save("cut", (whole, WHITE))
    save("cut_line", (np.clip(whole - cut_box(4), 0, 1), WHITE))
    x, y = grid(SLICED, SLICED)
    corners = np.clip(whole - cut_box(5), 0, 1) * (np.abs(x + y) > 1.36)
    save("panel", (whole * 0.93, rgb("#0b1429")),
         (np.clip(whole - cut_box(2.5), 0, 1), rgb("#2f4677")), (corners, rgb("#ff8a1f")))
    pen = Pen(SLICED, SLICED)
    pen.poly(30, 0, SLICED, 0, SLICED - 30, SLICED, 0, SLICED)
    save("slant", (pen.plane(), WHITE))
    save("soft", (smooth(1, 0.36, np.abs(x)) * smooth(1, 0.36, np.abs(y)), WHITE))


def gradients() -> None:
    x, y = grid(256, 4)
    save("fade_right", (smooth(1, -1, x), WHITE))
    save("fade_left", (smooth(-1, 1, x), WHITE))
    save("fade_sides", (smooth(1, 0.25, np.abs(x)), WHITE))
    x, y = grid(4, 256)
    save("fade_down", (smooth(1, -1, y), WHITE))
    save("fade_up", (smooth(-1, 1, y), WHITE))
    x, y = grid(128, 128)
    save("glow", (smooth(1, 0, np.hypot(x, y)) ** 1.5, WHITE))
    save("vignette", (smooth(0.76, 1.2, (x ** 6 + y ** 6) ** (1 / 6)), WHITE))
    stripes = 0.8 + 0.2 * smooth(-0.1, 0.1, np.sin((x + y) * np.pi))
    save("stripes", (np.ones_like(x), stripes[..., None] * np.ones(3)))


def edged(name: str, pen: Pen, width: int = 7, darkness: float = 0.65) -> None:
    """Saves a shape with a dark edge, so that it shows on snow as on soot."""
    plane = pen.plane()
    save(name, (halo(ndimage.maximum_filter(plane, width), 2, darkness), BLACK), (plane, WHITE))


def sights() -> None:
    pen = Pen(128, 128)
    pen.disc(64, 64, 7.5)
    for angle in range(0, 360, 90):
        pen.line(*polar(64, 64, 36, angle), *polar(64, 64, 53, angle), width=12)
    edged("crosshair", pen, 9, 0.9)
    pen = Pen(256, 256)
    pen.disc(128, 128, 7)
    for angle in range(45, 360, 90):
        pen.arc(128, 128, 112, angle - 24, angle + 24, width=9)
    edged("crosshair_wide", pen, 9, 0.85)
    pen = Pen(128, 128)
    for angle in range(45, 360, 90):
        pen.poly(*polar(64, 64, 26, angle), *polar(64, 64, 62, angle - 5.5),
                 *polar(64, 64, 62, angle + 5.5))
    edged("hit_marker", pen)
    pen = Pen(128, 128)
    pen.poly(64, 14, 110, 104, 64, 82, 18, 104)
    edged("arrow", pen)
    pen = Pen(256, 96)
    pen.arc(128, 290, 250, -118, -62, width=16)
    pen.poly(128, 6, 150, 38, 106, 38)
    x, _ = grid(256, 96)
    arc = pen.plane() * smooth(0.95, 0.3, np.abs(x))
    save("damage_arc", (halo(arc, 6, 0.5), WHITE), (arc, WHITE))


def cobweb() -> None:
    pen = Pen(640, 360)
    for x, y, start in ((0, 0, 0), (640, 0, 90), (640, 360, 180), (0, 360, 270)):
        for angle in range(start - 10, start + 100, 18):
            pen.line(x, y, *polar(x, y, 215, angle), width=1.4)
            for radius in range(40, 200, 30):
                pen.line(*polar(x, y, radius, angle), *polar(x, y, radius * 0.94, angle + 9),
                         *polar(x, y, radius, angle + 18), width=1)
    across, down = grid(640, 360)
    save("cobweb", (pen.plane() * smooth(0.65, 1.1, np.hypot(across, down)), WHITE))


def fog(seed: int) -> Plane:
    """Noise that tiles, from 0 to 1."""
    random = np.random.default_rng(seed)
    total = sum(ndimage.gaussian_filter(random.normal(size=(128, 128)), size, mode="wrap")
                * size ** 1.7 for size in (2, 4, 9))
    return (total - np.min(total)) / np.ptp(total)


def orbs() -> None:
    solid = np.ones((128, 128))
    save("fog", (solid, (0.5 + 0.5 * fog(1))[..., None] * np.ones(3)))
    for name, dark, light in (("orb_red", "#d4102c", "#ff7038"),
                              ("orb_blue", "#1050e8", "#30e0f0")):
        share = smooth(0.2, 0.9, fog(2))[..., None]
        save(name, (solid, np.array(rgb(dark)) * (1 - share) + np.array(rgb(light)) * share))
    x, y = grid(128, 64)
    surface = 0.4 * np.sin(x * np.pi) + 0.2 * np.sin(x * 2 * np.pi + 1)
    save("wave", (smooth(-0.1, 0.1, y - surface), WHITE))
    x, y = grid(256, 256)
    radius = np.hypot(x, y)
    disc = smooth(0.995, 0.98, radius)
    save("disc", (disc, WHITE))
    save("ring", (disc * smooth(0.85, 0.865, radius), WHITE))
    steel = np.array(rgb("#566a96")) * (0.85 - 0.5 * y[..., None])
    shine = smooth(1, 0.2, np.hypot((x + 0.25) / 0.42, (y + 0.52) / 0.24))
    save("orb_glass", (smooth(0.45, 1, radius) * disc * 0.7, BLACK), (shine * 0.5, WHITE),
         (disc * smooth(0.9, 0.915, radius), steel),
         (smooth(0.016, 0.004, np.abs(radius - 0.905)), rgb("#ff8a1f")))


for group in (panels, gradients, sights, cobweb, orbs):
    group()
