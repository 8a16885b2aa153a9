"""How rough and how metallic a surface is.

Surfaces with no texture point their UVs at one texel of a palette, so that all their finishes
share one material and one draw call.
"""

from typing import NamedTuple


class Finish(NamedTuple):
    roughness: float
    metallic: float


MATT = Finish(0.85, 0)  # stone, wood, cloth, snow
SATIN = Finish(0.55, 0)
GLOSS = Finish(0.36, 0)  # enamel and painted armour
GLASS = Finish(0.14, 0)
WORN = Finish(0.3, 0.55)  # paint that the metal shows through
CAST = Finish(0.42, 0.75)  # iron
METAL = Finish(0.32, 1)
CHROME = Finish(0.2, 1)

# The `low` preset sees only the palette's mean, which the repeats keep near to plain paint.
PALETTE = (MATT,) * 4 + (SATIN,) * 6 + (GLOSS, GLASS, WORN, CAST, METAL, CHROME)


def palette_uv(finish: Finish) -> tuple[float, float]:
    """The middle of the texel that is most like `finish`."""
    def unlike(index: int) -> float:
        return sum(abs(ours - theirs) for ours, theirs in zip(finish, PALETTE[index]))
    return (min(range(len(PALETTE)), key=unlike) + 0.5) / len(PALETTE), 0.5
