"""The game's icon: the robot's face in the logo's gear."""

import numpy as np

from textures._flat import Pen, grid, halo, rgb, save

SIDE = 256
UNIT = SIDE / 24


def main() -> None:
    gear, visor, eyes = (Pen(SIDE, SIDE, UNIT) for _ in range(3))
    gear.gear(12, 12, 11.2, 8.7, 8)
    visor.poly(5.2, 9.4, 6.8, 7.8, 17.2, 7.8, 18.8, 9.4, 18.8, 13.4, 15.8, 16.4, 8.2, 16.4,
               5.2, 13.4)
    eyes.poly(6.9, 10, 11, 11.6, 10.7, 13.6, 7.7, 13.2)
    eyes.poly(17.1, 10, 13, 11.6, 13.3, 13.6, 16.3, 13.2)
    down = (grid(SIDE, SIDE)[1][..., None] + 1) / 2
    metal = np.array(rgb("#ffc840")) * (1 - down) + np.array(rgb("#f2560f")) * down
    body = gear.plane()
    bevel = np.clip(body - np.roll(body, 5, 0), 0, 1)
    save("icon", (halo(body, 3, 0.8), rgb("#070d1f")), (body, metal), (bevel * 0.6, rgb("#fff2c8")),
         (visor.plane(), rgb("#070d1f")), (halo(eyes.plane(), 6, 0.6), rgb("#20b8ff")),
         (eyes.plane(), rgb("#d8fbff")))


main()
