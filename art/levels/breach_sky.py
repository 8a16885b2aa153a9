"""The city at night. The built game captures it as a cube map, which is Breach's sky."""

import subprocess
from math import cos, degrees, sin, tau

from kit.level import Level
from kit.level_paint import Paint
from levels import _neon as neon

LOOK = {
    "sun": {"direction": [0.3, 0.5, -0.8], "color": "#8f9cff", "strength": 0.15},
    "ambient": {"sky": "#4a3f90", "ground": "#a02a80", "strength": 0.6},
    "sky": {"top": "#070618", "horizon": "#6e1c6a", "bottom": "#24103c", "stars": 0.5,
            "clouds": 0.35},
    "fog": {"color": "#4a1658", "start": 30, "end": 260},
}
WORDS = ("NEON", "VOLT", "OIL", "HOTEL", "BAR", "24H", "RAMEN")
COLOURS = (neon.CYAN, neon.MAGENTA, neon.AMBER)
STREET = -40


def tower(level: Level, width: float, top: float) -> None:
    random = level.random
    level.box((0, STREET, -width / 2), (width, top - STREET, width), Paint("#25213f"))
    level.box((0, top, -width / 2), (width / 2, 4, width / 2), Paint("#25213f"), taper=0.6)
    paint = Paint(random.choice(COLOURS), glow=1.1)
    for y in range(-14, int(top) - 2, 3):
        for column in range(int(width / 2.5)):
            if random.random() < 0.35:
                level.panel((1.6 + column * 2.5 - width / 2, y, 0.1), 1.5, 1.1, paint)
    colour = random.choice(COLOURS[:2])
    neon.tube(level, (-width / 2, top, 0.2), (width / 2, top, 0.2), colour, 0.3)
    if random.random() < 0.3:
        with level.place((0, 0, 0.6)):
            neon.lettering(level, random.choice(WORDS), colour, top - 7, 3.6)


city = Level("breach_city", chunk=500, ground=None)
for distance, count, tallest in ((62, 14, 24), (105, 22, 62)):
    for index in range(count):
        angle = tau * (index + city.random.uniform(-0.2, 0.2)) / count
        with city.place((distance * sin(angle), 0, distance * cos(angle)),
                        degrees(angle) + 180 + city.random.uniform(-25, 25)):
            tower(city, city.random.uniform(13, 19), city.random.uniform(0.25, 1) * tallest)
city.collider((0, -1, 0), (12, 1, 12))
city.entity("player_start", (0, 0, 0))
city.entity("exit", (0, 0, 5))
city.save(LOOK, "none")
model = city.path("levels")
subprocess.run(["build/bin/scrapstorm", "breach", "--level", str(model), "--quality", "high",
                "--ticks", "1", "--cubemap", str(model.with_name("breach_sky.png"))], check=True)
model.unlink()
model.with_suffix(".json").unlink()
