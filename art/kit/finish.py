"""How rough and how metallic a surface is.

Surfaces with no texture point their UVs at one texel of a palette, so that all their finishes
share one material and one draw call.
"""

from typing import NamedTuple


class Finish(NamedTuple):
    roughness: float
    metallic: float

    def bulge(self) -> float:
        """How far normals lean outwards at the rim of a part."""
        return BULGE if self.metallic == 1 else 0


MATT = Finish(0.85, 0)  # stone, wood, cloth, snow
SATIN = Finish(0.55, 0)
GLOSS = Finish(0.36, 0)  # enamel and painted armour
GLASS = Finish(0.14, 0)
WORN = Finish(0.28, 0.6)  # paint that the metal shows through
CAST = Finish(0.36, 0.8)  # iron
METAL = Finish(0.28, 1)
CHROME = Finish(0.18, 1)

# A flat mirror shows one colour and passes for paint, so bare metal is shaded as if it bulged.
BULGE = 0.45

# The `low` preset sees only the palette's mean, which the repeats keep near to plain paint.
PALETTE = (MATT,) * 4 + (SATIN,) * 6 + (GLOSS, GLASS, WORN, CAST, METAL, CHROME)


def palette_uv(finish: Finish) -> tuple[float, float]:
    """The middle of the texel that is most like `finish`."""
    def unlike(index: int) -> float:
        return sum(abs(ours - theirs) for ours, theirs in zip(finish, PALETTE[index]))
    return (min(range(len(PALETTE)), key=unlike) + 0.5) / len(PALETTE), 0.5
