"""The hall's obstacles: yellow and black, with red-hot edges."""

from kit.export import save
from kit.model import Model
from kit.paint import BLACK, DARK, IRON, RED, RED_GLOW, STEEL, YELLOW, Bare
from kit.parts import FORWARD, LEFTWARD, Parts, rectangle, star
from kit.pose import Clip, Pose, keys, wave

BLADE = Bare("#dfe6f0")


def stripes(parts: Parts, width: float, height: float, depth: float) -> None:
    """Black chevrons on the front and the back of a yellow box."""
    count = round(width / 0.5)
    for yaw in (0, 180):
        for number in range(count):
            x = (width - 0.1) * ((number + 0.5) / count - 0.5)
            parts.moved(turn=(0, yaw, 0)).decal((x, 0, depth / 2 + 0.006),
                                                rectangle(0.2, height, 0.2), BLACK)


def blade(parts: Parts, radius: float) -> None:
    parts.plate((0, 0, 0), star(radius, radius * 0.76, 12), 0.06, RED_GLOW)
    parts.lathe((0, 0, 0), [(0, -0.16), (radius * 0.22, -0.16), (radius * 0.25, -0.07),
                            (radius * 0.78, -0.04), (radius * 0.78, 0.04), (radius * 0.25, 0.07),
                            (radius * 0.22, 0.16), (0, 0.16)],
                [DARK, DARK, BLADE, BLADE, BLADE, DARK, DARK], 12, FORWARD)
    parts.around(3, "Z").box((radius * 0.5, 0, 0), (radius * 0.3, 0.1, 0.15), DARK)


def saw_arm() -> Model:
    model = Model("rush_saw_arm")
    model.on().box((0, 0.4, 0), (1.4, 0.8, 1.1), YELLOW, bevel=0.06)
    stripes(model.on().moved((0, 0.4, 0)), 1.3, 0.5, 1.1)
    for name, parent, offset, length in (("arm", "root", (0, 0.9, 0), 2),
                                         ("forearm", "arm", (0, 2, 0), 1.9)):
        link = model.joint(name, parent, offset)
        link.box((0, length / 2, 0), (0.5, length, 0.4), YELLOW, bevel=0.05, top=(0.7, 0.8))
        link.rod((0, 0, -0.3), (0, 0, 0.3), 0.36, IRON, sides=8)
        link.rod((0, 0, -0.33), (0, 0, 0.33), 0.13, RED_GLOW)
        model.collider(name, (0, length / 2, 0), (0.45, length, 0.4))
    blade(model.joint("blade", "forearm", (0, 1.9, 0.3)), 1.05)
    model.collider("root", (0, 0.4, 0), (1.3, 0.8, 1))
    for roll in (0, 45):
        model.collider("blade", (0, 0, 0), (1.5, 1.5, 0.2), (0, 0, roll))
    model.animate(move=Clip(2.4, lambda t: Pose(arm=(0, 0, -28 - 24 * wave(t)),
                                                forearm=(0, 0, -108 + 26 * wave(t)),
                                                blade=(0, 0, 1440 * t))))
    return model


def crusher() -> Model:
    model = Model("rush_crusher")
    model.on().box((0, 0.02, 0), (2.7, 0.04, 1.7), RED_GLOW)
    model.on().box((0, 0.03, 0), (2.45, 0.06, 1.45), DARK)
    model.on().lathe((0, 5.6, 0), [(0, 0), (0.75, 0), (0.75, 0.5), (0.55, 0.7), (0.55, 9)],
                     [DARK, YELLOW, IRON, IRON], 8)
    ram = model.joint("ram", "root", (0, 0.3, 0))
    ram.rod((0, 1, 0), (0, 5.6, 0), 0.3, BLADE, sides=8)
    head = model.joint("head", "ram", (0, 0, 0))
    head.box((0, 1.05, 0), (2.4, 0.9, 1.4), IRON, bevel=0.08, top=(0.7, 0.7))
    head.box((0, 0.35, 0), (2.5, 0.6, 1.5), YELLOW)
    head.box((0, 0.03, 0), (2.4, 0.1, 1.4), RED_GLOW)
    stripes(head.moved((0, 0.35, 0)), 2.5, 0.6, 1.5)
    for x in (-0.9, -0.3, 0.3, 0.9):
        head.rod((x, 0, 0.4), (x, -0.32, 0.4), 0.25, STEEL, taper=0, sides=4)
    model.collider("head", (0, 0.65, 0), (2.3, 1.5, 1.3))
    model.collider("ram", (0, 3, 0), (0.55, 4, 0.55))
    raised = Pose(ram_at=(0, 2.6, 0))
    model.animate(move=keys((0, Pose()), (0.08, Pose(head=(0, 0, 3))), (0.6, Pose()),
                            (1.4, raised), (1.6, raised + Pose(head=(0, 0, 5))),
                            (1.75, raised + Pose(head=(0, 0, -5))), (2, Pose(), "in")))
    return model


def sweeper() -> Model:
    model = Model("rush_sweeper")
    model.on().lathe((0, 0, 0), [(0.6, 0), (0.45, 0.5), (0.3, 0.65), (0, 0.7)],
                     [IRON, YELLOW, RED_GLOW], 8)
    bar = model.joint("bar", "root", (0, 0.35, 0))
    bar.box((0, 0, 0), (3.2, 0.26, 0.24), YELLOW)
    stripes(bar, 3.2, 0.26, 0.24)
    blade(model.pair("disc", "bar", (1.55, 0.16, 0)).moved(turn=FORWARD), 0.6)
    # A bar that turns about Y has no one cross-section, so it is a chain of short boxes.
    for x in (-1.7, -1.05, -0.4, 0.4, 1.05, 1.7):
        model.collider("bar", (x, 0.05, 0), (0.6, 0.4, 0.3))
    model.animate(move=Clip(2, lambda t: Pose(bar=(0, 360 * t, 0), disc=(0, 1080 * t, 0))))
    return model


def laser_rotor() -> Model:
    model = Model("rush_laser")
    model.on().box((0, 1.1, 0), (0.45, 2.2, 0.4), YELLOW, bevel=0.05, bottom=(1.8, 1.6))
    rotor = model.joint("rotor", "root", (0, 2.2, 0.35))
    rotor.lathe((0, 0, 0), [(0, -0.2), (0.55, -0.2), (0.55, 0.15), (0.3, 0.25), (0, 0.35)],
                [DARK, IRON, BLADE, RED_GLOW], 8, FORWARD)
    beam = rotor.around(3, "Z")
    beam.box((0, 0.6, 0), (0.36, 0.35, 0.3), RED)
    beam.box((0, 1.4, 0), (0.17, 1.3, 0.12), RED_GLOW)
    beam.box((0, 2.05, 0), (0.4, 0.16, 0.25), BLADE)
    model.collider("root", (0, 1.1, 0), (0.5, 2.2, 0.45))
    for x, y, roll in ((0, 1.05, 0), (-0.91, -0.525, 120), (0.91, -0.525, 240)):
        model.collider("rotor", (x, y, 0), (0.2, 2.1, 0.2), (0, 0, roll))
    model.animate(move=Clip(3, lambda t: Pose(rotor=(0, 0, 360 * t))))
    return model


def grinder() -> Model:
    model = Model("rush_grinder")
    model.both().box((2.3, 0.35, 0), (0.5, 0.7, 0.8), YELLOW, bevel=0.05, top=(1, 0.6))
    drum = model.joint("drum", "root", (0, 0.38, 0))
    drum.lathe((0, 0, 0), [(0.22, -2.1), (0.22, 2.1)], BLADE, 6, LEFTWARD)
    for number in range(9):
        drum.plate((number * 0.46 - 1.84, 0, 0), star(0.42, 0.24, 5), 0.14,
                   IRON if number % 2 else RED_GLOW, (0, 90, number * 20))
    model.collider("drum", (0, 0, 0), (5, 0.52, 0.52))
    model.animate(move=Clip(0.6, lambda t: Pose(drum=360 * t)))
    return model


save(saw_arm(), crusher(), sweeper(), laser_rotor(), grinder())
