"""Builds a foundry level from rectangles on a grid of 2 m cells.

The camera looks along +X and +Z, so walls on those sides are tall and the others are parapets.
"""

from itertools import groupby, product
from typing import Any, Callable, Iterable, Iterator

import bpy
from mathutils import Vector, noise

from kit import level_shapes as shapes
from kit.level import Level
from kit.level_paint import Paint
from levels import _foundry_props as props

Cell = tuple[int, int]
CELL = 2
WALL_HEIGHT = 3.2
POOL_DEPTH = -0.6
SEA_DEPTH = -4.5
LAMP_GAP = 6
WORK_LIGHT = "#ffa458"
PLATES = Paint("#71869a", "treads", tile=4, texels=2)
FLAGS = Paint("#80625a", "flagstones", tile=4, texels=2)
TILES = Paint("#4c8084", "tiles", tile=4, texels=2)
GRATE = Paint("#77808a", "grate", tile=2, texels=2)
CRUST = Paint("#1c1618", vary=0.5, texels=0.1)
LAVA_SEA = Paint("#ff4a0a", "crust", tile=13, glow=1.6, texels=0.02)
COOLANT_SEA = Paint("#10c0b8", "crust", tile=13, glow=1.1, texels=0.02)
MELT = Paint("#ff5a0c", "melt", tile=7, glow=3.2, texels=0.1)
DEEP_COOLANT = Paint("#0a8f8c", "melt", tile=6, glow=1.4, texels=0.02)
WHITE_HEAT = Paint("#ffb030", glow=2, texels=0.02)
FOAM = Paint("#30d8c8", glow=0.9, texels=0.02)
SIDES = {(1, 0): 270, (0, 1): 180, (-1, 0): 90, (0, -1): 0}  # The yaw that faces back in.
LOOK = {
    "sun": {"direction": [-0.55, 0.8, -0.12], "color": "#7cd0f4", "strength": 0.5},
    "ambient": {"sky": "#5f8ea6", "ground": "#8a4a28", "strength": 0.3},
    "sky": {"top": "#040508", "horizon": "#07070b", "bottom": "#07070b"},
    "fog": {"color": "#07070b", "start": 23, "end": 46},
    "rim": {"color": "#9ff0ff", "strength": 0.8},
    "exposure": 1.25,
}


def runs(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The (first, count) of each stretch of consecutive numbers."""
    for _, group in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        stretch = [number for _, number in group]
        yield stretch[0], len(stretch)


def rows(cells: Iterable[Cell]) -> Iterator[tuple[int, int, int]]:
    """The (x, z, width) of strips that cover the cells."""
    for z, row in groupby(sorted(cells, key=lambda cell: cell[1]), lambda cell: cell[1]):
        for x, width in runs(cell[0] for cell in row):
            yield x, z, width


class Foundry:
    def __init__(self, name: str, wall: Paint, cold: bool = False) -> None:
        self.level = Level(name, chunk=32, ground=0)
        self.wall = wall
        self.cold = cold
        self.cells: dict[Cell, Paint] = {}

    def fill(self, x: int, z: int, width: int, depth: int, paint: Paint = PLATES) -> None:
        """Floor, or with a glowing paint a pool, which shots cross and feet do not."""
        for cell in product(range(x, x + width), range(z, z + depth)):
            self.cells[cell] = paint

    def cut(self, *cells: Cell) -> None:
        for cell in cells:
            del self.cells[cell]

    def put(self, prop: Callable[[Level], None], *spots: tuple[float, ...]) -> None:
        """A spot is (x, z) in cells, and perhaps a yaw."""
        for x, z, *yaw in spots:
            with self.level.place((x * CELL, 0, z * CELL), yaw[0] if yaw else 180):
                prop(self.level)

    def mark(self, kind: str, *spots: tuple[float, ...], **properties: Any) -> None:
        for x, z, *yaw in spots:
            self.level.entity(kind, (x * CELL, 0, z * CELL), yaw[0] if yaw else 225, **properties)

    def edges(self, inside: Iterable[Cell], outside: Callable[[Cell], bool]
              ) -> Iterator[tuple[bool, int]]:
        """Visits each straight border, placed at its middle with +Z inwards. Yields whether it
        faces the camera, and its length in metres."""
        cells = list(inside)
        for (dx, dz), yaw in SIDES.items():
            border = [(z, x) if dx else (x, z) for x, z in cells if outside((x + dx, z + dz))]
            for first, line, count in rows(border):
                along, across = first + count / 2, line + (dx + dz > 0)
                x, z = (across, along) if dx else (along, across)
                with self.level.place((x * CELL, 0, z * CELL), yaw):
                    yield dx + dz > 0, count * CELL

    def tall_wall(self, length: int) -> None:
        level = self.level
        level.box((0, -1, -0.3), (length, WALL_HEIGHT + 1, 0.6), self.wall.but(top="#1b1d24"))
        level.box((0, 0, 0.05), (length, 0.45, 0.2), props.IRON)
        bays = max(1, round(length / 4))
        for bay in range(bays + 1):
            level.box((length * (bay / bays - 0.5), -1, -0.25), (0.6, WALL_HEIGHT + 1.3, 1),
                      props.IRON, taper=(1, 0.8))
        if length >= 8:
            level.pipe([(-length / 2, 2.7, 0.2), (length / 2, 2.7, 0.2)], 0.16, props.COPPER, 5)
        for bay in range(bays if length >= 4 else 0):
            x = length * ((bay + 0.5) / bays - 0.5)
            if bay % 2 == 0:
                level.panel((x, 1.75, 0.02), 1.7, 0.5, props.IRON)
                level.panel((x, 1.9, 0.04), 1.4, 0.2, props.COOLANT)
                level.lamp((x, 2, 1.1), props.TEAL, 1.9)
            else:
                for slot in (-0.45, 0, 0.45):
                    level.panel((x + slot, 0.8, 0.02), 0.2, 1.1, props.MOLTEN)
                level.lamp((x, 1.2, 0.9), props.FIRE, 1.4)

    def parapet(self, length: int) -> None:
        level = self.level
        level.box((0, SEA_DEPTH, -0.25), (length, 0.5 - SEA_DEPTH, 0.5),
                  self.wall.but(top="#454b57", texels=0.35))
        bays = max(1, round(length / 6))
        for bay in range(bays + 1):
            level.box((length * (bay / bays - 0.5), SEA_DEPTH, -0.4), (0.9, 0.85 - SEA_DEPTH, 1.2),
                      props.IRON.but(texels=0.3), taper=0.7)

    def sheet(self, cells: Iterable[Cell], size: float, y: float, paint: Paint) -> None:
        for x, z, width in rows(cells):
            self.level.panel(((x + width / 2) * size, y, (z + 1) * size), width * size, size, paint,
                             pitch=-90)

    def sea(self) -> None:
        near = {(x // 2 + i, z // 2 + k) for x, z in self.cells
                for i, k in product(range(-4, 6), repeat=2)}
        shown = sorted((x, z) for x, z in near if not all(
            (2 * x + i, 2 * z + k) in self.cells for i, k in product((-1, 2), repeat=2)))
        self.sheet(shown, 2 * CELL, SEA_DEPTH, COOLANT_SEA if self.cold else LAVA_SEA)

    def hang_lamps(self) -> None:
        """Work lamps under the unseen roof, wherever a wide floor has no other light."""
        lit = [item.location.xy for item in bpy.context.scene.objects if item.type == "LIGHT"]
        for x, z in sorted(self.cells):
            spot = Vector(((x + 0.5) * CELL, -(z + 0.5) * CELL))  # in Blender's axes
            around = [self.cells.get((x + i, z + k)) for i, k in product((-1, 0, 1), repeat=2)]
            if (all(paint and not paint.glow for paint in around)
                    and all((spot - other).length > LAMP_GAP for other in lit)):
                lit.append(spot)
                self.level.lamp((spot.x, 6, -spot.y), WORK_LIGHT, 6.6, (spot.x, 0, -spot.y), 80)

    def blot(self, at: Vector, radius: float, layers: Iterable[tuple[float, Paint]]) -> None:
        """A ragged patch on a pool, in layers that each have a share of its size."""
        random = self.level.random
        outline = [point * random.uniform(0.7, 1.15) for point in shapes.circle(radius, 0, 6)]
        for number, (share, paint) in enumerate(layers, 1):
            points = [at + point * share + Vector((0, 0.02 * number, 0)) for point in outline]
            self.level.add(shapes.Shape(points, [list(range(6))]), paint)

    def skin(self, coolness: float) -> None:
        """Rafts of slag where the iron is cool, and bright wells where it is hot."""
        random = self.level.random
        for x, z in product((-0.5, 0.5), repeat=2):
            at = Vector((x + random.uniform(-0.2, 0.2), random.uniform(0, 0.015),
                         z + random.uniform(-0.2, 0.2)))
            chill = coolness + random.uniform(-0.3, 0.3)
            if chill > -0.05:
                self.blot(at, min(0.4 + chill, 0.85), ((1, props.SLAG), (0.72, CRUST)))
            elif chill < -0.3:
                self.blot(at, random.uniform(0.25, 0.5), ((1, WHITE_HEAT),))

    def ripples(self) -> None:
        random = self.level.random
        radius = random.uniform(0.25, 0.65)
        with self.level.place((random.uniform(-0.3, 0.3), 0, random.uniform(-0.3, 0.3))):
            if random.random() < 0.55:
                props.ring(self.level, 0.02, radius - 0.04, radius, FOAM, 10)

    def pools(self, pools: list[Cell]) -> None:
        level = self.level
        for _, length in self.edges(pools, lambda cell: cell in self.cells and cell not in pools):
            level.box((0, POOL_DEPTH, 0), (length + 0.3, 0.12 - POOL_DEPTH, 0.3), props.HAZARD)
        hot = [cell for cell in pools if self.cells[cell] is props.MOLTEN]
        for x, z in pools:
            with level.place(((x + 0.5) * CELL, POOL_DEPTH, (z + 0.5) * CELL)):
                if (x, z) in hot:
                    self.skin(noise.noise((x * 0.45, z * 0.45, 0)))
                else:
                    self.ripples()
                if (x + 2 * z) % 3 == 0:
                    props.effect(level, "melt" if (x, z) in hot else "coolant", 0.1)
        for x, z in pools:
            if (x + 2 * z) % 3 == 0:
                level.lamp(((x + 0.5) * CELL, 1.5, (z + 0.5) * CELL),
                           props.FIRE if (x, z) in hot else props.TEAL, 2)

    def drop_litter(self) -> None:
        spot = self.level.matrix @ Vector((0, 0, 0.5))
        around = [(int((spot.x + x) // CELL), int((spot.z + z) // CELL))
                  for x, z in product((-1.4, 1.4), repeat=2)]
        if not any(self.cells.get(cell, PLATES).glow for cell in around):
            props.litter(self.level)

    def save(self) -> None:
        level = self.level
        for paint in dict.fromkeys(self.cells.values()):
            self.sheet([cell for cell, own in self.cells.items() if own is paint], CELL,
                       POOL_DEPTH if paint.glow else 0,
                       {props.COOLANT: DEEP_COOLANT, props.MOLTEN: MELT}.get(paint, paint))
        for x, z, width in rows(cell for cell, paint in self.cells.items() if not paint.glow):
            level.collider(((x + width / 2) * CELL, -0.5, (z + 0.5) * CELL),
                           (width * CELL, 0.5, CELL))
        for tall, length in self.edges(self.cells, lambda cell: cell not in self.cells):
            (self.tall_wall if tall else self.parapet)(length)
            if tall and length >= 8:
                with level.place((level.random.uniform(-0.3, 0.3) * length, 0, 0)):
                    self.drop_litter()
            level.collider((0, 0, -0.2), (length + 0.3, WALL_HEIGHT, 0.6))
        self.pools(sorted(cell for cell, paint in self.cells.items() if paint.glow))
        self.sea()
        self.hang_lamps()
        level.save(LOOK, "final")
