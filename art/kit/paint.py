"""The robots' palette. A colour is "#rrggbb"; glow(colour) makes it give off light, and
Bare(colour) makes it metal."""

from mathutils import Color, Vector

from kit.finish import CAST, GLASS, METAL, Finish


class Bare(str):
    """A colour with a finish of its own, in place of its model's."""

    finish: Finish

    def __new__(cls, colour: str, finish: Finish = METAL) -> "Bare":
        bare = super().__new__(cls, colour)
        bare.finish = finish
        return bare


ORANGE = "#f57a14"
CREAM = "#eee6d6"
YELLOW = "#ffc21f"
RED = "#cf2630"
WINE = "#7d1727"
RUST = "#a8482a"
VIOLET = "#6b3fb3"
OLIVE = "#66772e"
TEAL = "#1d8f94"
STEEL = Bare("#b8c2d2")
BRASS = Bare("#e8b448")
IRON = Bare("#747f94")
DARK = Bare("#434a5c", CAST)
BLACK = Bare("#12141b", GLASS)


def glow(colour: str) -> str:
    """Each glow colour in a model is a material, and so a draw call."""
    return "*" + colour


def glows(colour: str) -> bool:
    return colour.startswith("*")


CYAN_GLOW = glow("#22c8ff")
AMBER_GLOW = glow("#ff8c14")
RED_GLOW = glow("#ff1c0c")
GREEN_GLOW = glow("#4cff1e")
MAGENTA_GLOW = glow("#ff22a8")


def linear(colour: str) -> Vector:
    channels = bytes.fromhex(colour.lstrip("*#"))
    return Vector(Color([channel / 255 for channel in channels]).from_srgb_to_scene_linear())
