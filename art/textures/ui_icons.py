"""The icons in content/ui/icons."""

from textures._flat import Pen, icon, polar


def bolt(pen: Pen, size: float = 1, ink: float = 1) -> None:
    corners = (15, 1, 4, 14, 10.5, 14, 8.5, 23, 20, 9.5, 13, 9.5)
    pen.poly(*(12 + (value - 12) * size for value in corners), ink=ink)


def drop(pen: Pen) -> None:
    pen.disc(12, 15, 7.5)
    pen.poly(12, 1, 18.4, 11.1, 5.6, 11.1)


def heart(pen: Pen) -> None:
    pen.disc(7.2, 8.6, 5.7)
    pen.disc(16.8, 8.6, 5.7)
    pen.poly(3, 12.5, 12, 8, 21, 12.5, 12, 22)


def chevron(pen: Pen, x: float, height: float = 8, ink: float = 1) -> None:
    pen.poly(x, 12 - height, x + 3.6, 12 - height, x + 3.6 + height * 0.8, 12,
             x + 3.6, 12 + height, x, 12 + height, x + height * 0.8, 12, ink=ink)


def sights(pen: Pen) -> None:
    pen.arc(12, 12, 8, width=2.2)
    for angle in range(0, 360, 90):
        pen.line(*polar(12, 12, 6, angle), *polar(12, 12, 10.6, angle), width=2.2)


def vitals() -> None:
    with icon("health") as pen:
        pen.box(8.5, 2.5, 15.5, 21.5)
        pen.box(2.5, 8.5, 21.5, 15.5)
    with icon("energy") as pen:
        pen.poly(5, 6, 7, 4, 9, 4, 9, 1.5, 15, 1.5, 15, 4, 17, 4, 19, 6, 19, 22.5, 5, 22.5)
        bolt(pen, 0.6, ink=0)
    with icon("key") as pen:
        pen.line(9, 15, 21, 3, width=3)
        pen.line(19.5, 4.5, 22.5, 7.5, width=2.6)
        pen.line(15.5, 8.5, 18.5, 11.5, width=2.6)
        pen.disc(7.5, 16.5, 6)
        pen.disc(7, 17, 2.3, ink=0)
    with icon("heart") as pen:
        heart(pen)
    with icon("bolt") as pen:
        bolt(pen)
    with icon("shield") as pen:
        pen.poly(12, 1.5, 21, 4.5, 20.5, 13, 17.5, 18.5, 12, 22.5, 6.5, 18.5, 3.5, 13, 3, 4.5)
        pen.poly(12, 4.5, 18.3, 6.6, 17.9, 12.4, 15.5, 16.7, 12, 19.3, ink=0.35)
    with icon("poison") as pen:
        drop(pen)
        for x in (9, 15):
            pen.line(x - 1.3, 12.7, x + 1.3, 15.3, width=1.3, ink=0)
            pen.line(x + 1.3, 12.7, x - 1.3, 15.3, width=1.3, ink=0)
        pen.line(10, 18.6, 14, 18.6, width=1.3, ink=0)
    with icon("leech") as pen:
        drop(pen)
        pen.box(10.7, 10.7, 13.3, 19.3, ink=0)
        pen.box(7.7, 13.7, 16.3, 16.3, ink=0)
    with icon("web") as pen:
        for angle in range(0, 360, 45):
            pen.line(12, 12, *polar(12, 12, 11, angle), width=1.3)
            for radius in (5, 9.3):
                pen.line(*polar(12, 12, radius, angle), *polar(12, 12, radius * 0.84, angle + 22),
                         *polar(12, 12, radius, angle + 45), width=1.2)
    with icon("skull") as pen:
        pen.poly(7, 2, 17, 2, 21, 6, 21, 15, 17.5, 17.5, 17.5, 22, 6.5, 22, 6.5, 17.5, 3, 15, 3, 6)
        pen.poly(5.5, 8.5, 10.8, 10.8, 10, 14, 6, 13.3, ink=0)
        pen.poly(18.5, 8.5, 13.2, 10.8, 14, 14, 18, 13.3, ink=0)
        pen.box(9.3, 18, 10.7, 23, ink=0)
        pen.box(13.3, 18, 14.7, 23, ink=0)


def weapons() -> None:
    with icon("blaster") as pen:
        pen.poly(2, 7, 4, 5.5, 19, 5.5, 19, 7, 23, 7, 23, 10, 19, 10, 17.5, 12, 10, 12, 8.3, 20,
                 3, 20, 4.7, 12, 2, 11)
        pen.line(9.5, 15, 13, 15, 14, 12, width=1.2)
        pen.box(7, 7.7, 16, 9.1, ink=0)
    with icon("scattergun") as pen:
        pen.poly(0.5, 11, 5, 9, 17.5, 9, 17.5, 12, 15.5, 12, 15.5, 14.5, 8.5, 14.5, 8, 13, 6, 13.5,
                 1.5, 18)
        for angle in (-48, 0, 48):
            pen.line(*polar(17, 10.5, 3, angle), *polar(17, 10.5, 6, angle), width=1.6)
    with icon("railgun") as pen:
        pen.poly(0.5, 9, 10, 8, 23.5, 8.5, 22.5, 10.2, 11, 10.2, 11, 11.6, 22.5, 11.6, 23.5, 13.2,
                 8, 14, 7, 19, 3.5, 19, 4, 14, 0.5, 15)
        for x in (12.5, 15.5, 18.5):
            pen.box(x, 6.7, x + 1.5, 15.2)
        pen.box(3.5, 5.3, 9.5, 7.2)
    with icon("launcher") as pen:
        pen.poly(22, 2, 20.5, 8.5, 11.5, 17.5, 6.5, 12.5, 15.5, 3.5)
        pen.poly(10.5, 7.5, 5, 8, 2, 11.5, 6.5, 12)
        pen.poly(16.5, 13.5, 16, 19, 12.5, 22, 12, 17.5)
        pen.poly(6, 14.5, 9.5, 18, 2, 22)
        pen.disc(16, 8, 1.9, ink=0)
    with icon("grenade") as pen:
        pen.disc(11.5, 14.5, 8)
        pen.box(8.5, 3, 14.5, 8)
        pen.line(14, 3.9, 18.5, 5.5, 21.3, 11, width=1.7)
        pen.box(3, 13.7, 20, 15.3, ink=0)
        pen.disc(11.5, 14.5, 3.2, ink=0)
        pen.disc(11.5, 14.5, 1.7)
    with icon("saw") as pen:
        pen.star(12, 12, 11.5, 7.6, 10, twist=-0.42)
        pen.arc(12, 12, 3.4, width=1.8, ink=0)
    with icon("blast") as pen:
        pen.star(12, 12, 11.8, 6, 9)
        pen.star(12, 12, 5.4, 2.6, 6, ink=0)


def upgrades() -> None:
    with icon("dash") as pen:
        chevron(pen, 13)
        chevron(pen, 7, ink=0.75)
        chevron(pen, 1, ink=0.45)
    with icon("damage") as pen:
        pen.poly(22, 2, 21.3, 7.3, 11.3, 16.7, 7.3, 12.7, 16.7, 2.7)
        pen.line(4.7, 12.3, 11.7, 19.3, width=2.4)
        pen.line(7.5, 16.5, 3.3, 20.7, width=3)
    with icon("rate") as pen:
        for x in (2.5, 9.5, 16.5):
            pen.poly(x, 9, x + 1, 5, x + 2.5, 2.5, x + 4, 5, x + 5, 9, x + 5, 18, x, 18)
            pen.box(x, 19.3, x + 5, 21.5)
    with icon("magnet") as pen:
        pen.arc(12, 12.5, 6.8, 0, 180, width=5.4)
        for x in (2.5, 16.1):
            pen.box(x, 8, x + 5.4, 12.6)
            pen.box(x, 2.5, x + 5.4, 6.6)
    with icon("boots") as pen:
        pen.poly(8, 2.5, 16, 2.5, 15.5, 11, 22, 14.5, 23, 18, 7.5, 18)
        pen.box(7.5, 19.2, 23, 21.5)
        for x, y in ((1.5, 6), (3, 10), (1.5, 14)):
            pen.line(x, y, 5.3, y, width=1.6)
    with icon("orbit") as pen:
        pen.disc(12, 12, 4)
        for angle in (-45, 135):
            pen.arc(12, 12, 9, angle - 130, angle, width=1.6)
            pen.disc(*polar(12, 12, 9, angle), 2.9)
    with icon("crit") as pen:
        sights(pen)
        pen.star(12, 12, 4.4, 1.6, 4)
    with icon("pierce") as pen:
        pen.box(6.5, 3, 9, 21)
        pen.box(11.5, 3, 14, 21)
        pen.box(0, 9.5, 24, 14.5, ink=0)
        pen.poly(1, 10.7, 16.5, 10.7, 16.5, 6.5, 23.5, 12, 16.5, 17.5, 16.5, 13.3, 1, 13.3)


def signs() -> None:
    with icon("star") as pen:
        pen.star(12, 13, 11.5, 5.2, 5)
    with icon("clock") as pen:
        pen.arc(12, 13.5, 8.3, width=2.4)
        pen.line(12, 8.5, 12, 13.5, 15.3, 15.5, width=2)
        pen.line(9.5, 2, 14.5, 2, width=2.2)
    with icon("warning") as pen:
        pen.poly(11, 2, 13, 2, 23.3, 20, 22.3, 21.5, 1.7, 21.5, 0.7, 20)
        pen.poly(10.4, 8, 13.6, 8, 13, 15, 11, 15, ink=0)
        pen.disc(12, 18, 1.6, ink=0)
    with icon("gear") as pen:
        pen.gear(12, 12, 11, 8.2)
        pen.disc(12, 12, 4, ink=0)
    with icon("trophy") as pen:
        pen.poly(6, 2.5, 18, 2.5, 17.5, 10, 13.5, 14.5, 13.5, 18, 17, 19.5, 17, 22, 7, 22, 7, 19.5,
                 10.5, 18, 10.5, 14.5, 6.5, 10)
        pen.line(6, 5, 2.5, 5, 3, 9, 7.5, 11.5, width=1.6)
        pen.line(18, 5, 21.5, 5, 21, 9, 16.5, 11.5, width=1.6)
    with icon("play") as pen:
        pen.poly(5.5, 3, 21, 12, 5.5, 21)
    with icon("power") as pen:
        pen.arc(12, 13, 8.3, -55, 235, width=2.8)
        pen.line(12, 2.5, 12, 11.5, width=2.8)
    with icon("retry") as pen:
        pen.arc(12, 12.5, 8, 20, 310, width=3)
        pen.poly(22, 2.5, 22, 11, 13, 10.5)
    with icon("next") as pen:
        chevron(pen, 7)
    with icon("previous") as pen:
        pen.poly(17, 4, 13.4, 4, 7, 12, 13.4, 20, 17, 20, 10.6, 12)


def modes() -> None:
    with icon("arena") as pen:
        sights(pen)
        pen.disc(12, 12, 2.4)
    with icon("rush") as pen:
        pen.disc(16.5, 4, 2.7)
        pen.line(7, 9, 11, 7, 14.5, 8.5, 17, 12, 21, 12, width=2.3)
        pen.line(13.7, 8.8, 11, 14, 15, 17, 14, 22, width=2.9)
        pen.line(11, 14, 8.5, 18, 3.5, 18.5, width=2.7)
    with icon("dungeon") as pen:
        pen.poly(1, 7, 7, 7, 7, 5.5, 23, 5.5, 23, 8.5, 17.5, 11.5, 17.5, 15, 21, 18, 21, 20.5,
                 6.5, 20.5, 6.5, 18, 10, 15, 10, 12, 4.5, 10.7)
    with icon("brawl") as pen:
        for finger, top in enumerate((5.3, 4, 4.5, 5.8)):
            pen.line(5.8 + finger * 4.4, top, 5.8 + finger * 4.4, 9, width=3.6)
        pen.poly(3, 12, 20.8, 12, 20.8, 15, 17.5, 19, 17.5, 22.5, 7.5, 22.5, 7.5, 19.5, 3, 16)
        pen.line(12.7, 11.5, 12.7, 14.5, 8.5, 15.7, width=1, ink=0)
    with icon("breach") as pen:
        pen.line(8, 21.5, 3.5, 21.5, 3.5, 2.5, 8, 2.5, width=1.8)
        pen.poly(9.5, 1, 20.5, 4.5, 20.5, 19.5, 9.5, 23)
        pen.star(15, 12, 4.8, 2, 7, ink=0)


def figure(pen: Pen, x: float, top: float, size: float, ink: float = 1) -> None:
    pen.disc(x, top + 4.5 * size, 4.5 * size, ink=ink)
    corners = ((-9, 20), (-8, 14), (-4, 11), (4, 11), (8, 14), (9, 20))
    pen.poly(*(value for right, down in corners for value in (x + right * size, top + down * size)),
             ink=ink)


def menus() -> None:
    with icon("person") as pen:
        figure(pen, 12, 2, 1)
    with icon("people") as pen:
        figure(pen, 16.7, 3, 0.75)
        figure(pen, 8.5, 3.6, 1.02, ink=0)
        figure(pen, 8.3, 5, 0.85)
    with icon("bot") as pen:
        pen.disc(12, 2.8, 1.8)
        pen.line(12, 3, 12, 8, width=1.4)
        pen.poly(6, 7, 18, 7, 20, 9, 20, 19, 18, 21, 6, 21, 4, 19, 4, 9)
        pen.box(1, 11.5, 23, 16.5)
        pen.box(8, 17, 16, 18.4, ink=0)
        for x in (8.5, 15.5):
            pen.disc(x, 12.5, 2.1, ink=0)
    with icon("pad") as pen:
        pen.line(3.8, 16.8, 6, 9.5, 18, 9.5, 20.2, 16.8, width=6.4)
        pen.box(6, 6.3, 18, 15.5)
        pen.box(4.2, 10.2, 9.8, 11.8, ink=0)
        pen.box(6.2, 8.2, 7.8, 13.8, ink=0)
        pen.disc(15.6, 12.2, 1.2, ink=0)
        pen.disc(18.2, 9.8, 1.2, ink=0)
    with icon("keyboard") as pen:
        pen.box(1, 5.5, 23, 18.5)
        pen.box(6.5, 14.7, 17.5, 16.5, ink=0)
        for key in range(12):
            x, y = 3 + key % 6 * 3.2, 7.6 + key // 6 * 3.4
            pen.box(x, y, x + 2, y + 2, ink=0)
    with icon("film") as pen:
        pen.box(2, 3.5, 22, 20.5)
        pen.poly(9.5, 8, 16, 12, 9.5, 16, ink=0)
        for hole in range(8):
            x, y = 3.5 + hole % 2 * 15, 5 + hole // 2 * 4
            pen.box(x, y, x + 2, y + 2, ink=0)
    with icon("check") as pen:
        pen.line(3.5, 13, 9.5, 19, 20.5, 5.5, width=4)


for group in (vitals, weapons, upgrades, signs, modes, menus):
    group()
