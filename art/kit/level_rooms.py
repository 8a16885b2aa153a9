"""Walls, floors and rooms with openings, all solid. North is -Z and east is +X."""

from dataclasses import dataclass
from math import atan2, degrees
from typing import Sequence

from mathutils import Vector

from .level import Level
from .level_paint import Paint
from .level_shapes import Point

WALL_THICKNESS = 0.3
SLAB_THICKNESS = 0.5
TRIM = 0.14  # the height of skirting and the width of door frames
TRIM_PROUD = 0.08


@dataclass(frozen=True)
class Opening:
    """A door, or with a `sill` a window. `offset` is from the middle of the wall."""

    offset: float = 0
    width: float = 2
    height: float = 2.6
    sill: float = 0


def floor(level: Level, at: Point, width: float, depth: float, paint: Paint) -> None:
    """One face at `at`, on a slab. Floors that share a whole edge have no seam in their light."""
    level.panel((at[0], at[1], at[2] + depth / 2), width, depth, paint, pitch=-90)
    level.collider((at[0], at[1] - SLAB_THICKNESS, at[2]), (width, SLAB_THICKNESS, depth))


def ceiling(level: Level, at: Point, width: float, depth: float, paint: Paint) -> None:
    level.panel((at[0], at[1], at[2] - depth / 2), width, depth, paint, pitch=90)
    level.collider(at, (width, SLAB_THICKNESS, depth))


def frame_opening(level: Level, opening: Opening, depth: float, trim: Paint) -> None:
    """The frame reaches a little into the gap, so that it shares no plane with the wall."""
    for side in (-1, 1):
        level.box((opening.offset + side * (opening.width + TRIM - 0.04) / 2, opening.sill, 0),
                  (TRIM, opening.height - 0.02, depth), trim)
    for y in [opening.height - 0.02] + [0.02 - TRIM] * (opening.sill > 0):
        level.box((opening.offset, opening.sill + y, 0),
                  (opening.width + 2 * TRIM, TRIM, depth + 0.02), trim)


def wall(level: Level, start: Point, end: Point, height: float, paint: Paint,
         openings: Sequence[Opening] = (), thickness: float = WALL_THICKNESS,
         trim: Paint | None = None) -> None:
    """Offsets grow towards `end`. `trim` adds skirting and frames."""
    along = Vector(end) - Vector(start)

    def piece(left: float, right: float, low: float, high: float) -> None:
        if right - left > 0.001 and high - low > 0.001:
            middle = (left + right) / 2
            level.box((middle, low, 0), (right - left, high - low, thickness), paint, solid=True)
            if trim and low == 0:
                level.box((middle, 0, 0), (right - left + 0.01, TRIM, thickness + 0.05), trim)

    with level.place(Vector(start) + along / 2, degrees(atan2(-along.z, along.x))):
        reached = -along.length / 2
        for opening in sorted(openings, key=lambda opening: opening.offset):
            left, right = opening.offset - opening.width / 2, opening.offset + opening.width / 2
            piece(reached, left, 0, height)
            piece(left, right, 0, opening.sill)
            piece(left, right, opening.sill + opening.height, height)
            if trim:
                frame_opening(level, opening, thickness + TRIM_PROUD, trim)
            reached = right
        piece(reached, along.length / 2, 0, height)


def room(level: Level, at: Point, size: Point, floor_paint: Paint, wall_paint: Paint,
         ceiling_paint: Paint | None = None, trim: Paint | None = None,
         thickness: float = WALL_THICKNESS, **sides: Sequence[Opening] | None) -> None:
    """Walls stand on the edges of `size`, so rooms on a grid meet.

    `north`, `south`, `east` and `west` list a wall's openings, with offsets along +X or +Z.
    None leaves the wall out, as where the next room has already built it.
    """
    x, height, z = size[0] / 2, size[1], size[2] / 2
    half = thickness / 2
    # Ends stop short of the outer faces, and heights differ, so that no two faces share a plane.
    ends = {"north": ((-x - half + 0.002, 0, -z), (x + half - 0.002, 0, -z), height),
            "south": ((-x - half + 0.002, 0, z), (x + half - 0.002, 0, z), height),
            "west": ((-x, 0, -z), (-x, 0, z), height + 0.004),
            "east": ((x, 0, -z), (x, 0, z), height + 0.004)}
    if sides.keys() - ends.keys():
        raise ValueError(f"a room's sides are {', '.join(ends)}, not {', '.join(sides)}")
    with level.place(at):
        floor(level, (0, 0, 0), size[0], size[2], floor_paint)
        if ceiling_paint:
            ceiling(level, (0, height, 0), size[0], size[2], ceiling_paint)
        for side, (start, end, top) in ends.items():
            openings = sides.get(side, ())
            if openings is not None:
                wall(level, start, end, top, wall_paint, openings, thickness, trim)
