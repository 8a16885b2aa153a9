"""The icons that only Dungeon needs."""

from textures._flat import icon, polar

with icon("wrench") as pen:
    pen.line(4.5, 19.5, 15, 9, width=4.4)
    pen.disc(16.5, 7.5, 6)
    pen.line(17, 7, 23, 1, width=4.4, ink=0)
    pen.disc(4.7, 19.3, 1, ink=0)
with icon("frost") as pen:
    for angle in range(30, 390, 60):
        pen.line(12, 12, *polar(12, 12, 10.5, angle), width=1.8)
        pen.line(*polar(12, 12, 9.5, angle - 20), *polar(12, 12, 6, angle),
                 *polar(12, 12, 9.5, angle + 20), width=1.5)
