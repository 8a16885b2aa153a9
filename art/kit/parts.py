"""Flat-shaded parts. Metres and degrees; +X is the model's left, +Y up, +Z its front."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Sequence

import bmesh
from mathutils import Matrix, Vector
from mathutils.geometry import area_tri, normal

from kit.finish import Finish
from kit.paint import Bare, glows, linear
from kit.pose import rotation

Point = Sequence[float]
ZERO = (0, 0, 0)
FORWARD = (90, 0, 0)  # Turns that lay an upright part along another axis.
BACKWARD = (-90, 0, 0)
LEFTWARD = (0, 0, -90)
BEVEL_GAIN = 1.35
BEVEL_LIFT = 0.075
FOOT_SHADE = 0.72  # A part fades to this at its lowest point.
CREASE_COSINE = 0.45  # Edges sharper than about 63 degrees stay sharp.
MIRROR = Matrix.Diagonal((-1, 1, 1, 1))

Polygon = tuple[list[Vector], str, bool]  # Corners, colour, and whether it is a bevel.


@dataclass
class Face:
    joint: str
    corners: list[Vector]
    colours: list[Vector]
    glow: str
    finish: Finish | None  # Or else the model's.
    is_bevel: bool
    normals: list[Vector]  # At rest, with the part's gentle edges rounded.
    part: str = ""  # The name by which rules show or hide it.


def solid(points: Sequence[Point], colour: str, bevel: float) -> list[Polygon]:
    """The convex hull of the points, with one-segment bevels."""
    mesh = bmesh.new()
    for point in sorted({tuple(round(value, 5) for value in point) for point in points}):
        mesh.verts.new(point)
    bmesh.ops.convex_hull(mesh, input=mesh.verts[:])
    bmesh.ops.dissolve_limit(mesh, angle_limit=0.01, verts=mesh.verts[:], edges=mesh.edges[:])
    bmesh.ops.recalc_face_normals(mesh, faces=mesh.faces[:])
    bevels = []
    if bevel:
        bevels = bmesh.ops.bevel(mesh, geom=mesh.edges[:], offset=bevel, segments=1,
                                 affect="EDGES", clamp_overlap=True)["faces"]
    polygons = []
    for face in mesh.faces:
        corners = [tuple(round(value, 5) for value in vertex.co) for vertex in face.verts]
        first = corners.index(min(corners))
        polygons.append((corners[first:] + corners[:first], face in bevels))
    mesh.free()
    # Sorted, because the order that bmesh gives can depend on addresses.
    return [([Vector(corner) for corner in corners], colour, is_bevel)
            for corners, is_bevel in sorted(polygons)]


def rounded_normals(polygons: list[list[Vector]]) -> list[list[Vector]]:
    """Each corner's normal is that of the faces round it, by their areas. Large faces stay nearly
    flat, and bevels and the sides of rods curve, so that highlights run along them."""
    normals = [normal(corners) for corners in polygons]
    around = defaultdict(list)
    for corners, facing in zip(polygons, normals):
        area = sum(area_tri(corners[0], *pair) for pair in zip(corners[1:], corners[2:]))
        for corner in corners:
            around[corner.to_tuple(5)].append((facing, area))
    return [[sum((other * area for other, area in around[corner.to_tuple(5)]
                  if other.dot(facing) > CREASE_COSINE), Vector()).normalized()
             for corner in corners] for corners, facing in zip(polygons, normals)]


def circle(radius: float, sides: int) -> list[tuple[float, float]]:
    """A regular polygon, anticlockwise, with a flat side at the bottom."""
    angles = [math.tau * (side + 0.5) / sides for side in range(sides)]
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]


def rectangle(width: float, height: float, slant: float = 0) -> list[tuple[float, float]]:
    """An outline whose top edge is shifted by `slant`."""
    return [(x * width / 2 + y * slant / 2, y * height / 2)
            for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def star(outer: float, inner: float, points: int) -> list[tuple[float, float]]:
    return [(x * (inner if index % 2 else outer), y * (inner if index % 2 else outer))
            for index, (x, y) in enumerate(circle(1, points * 2))]


class Parts:
    """Adds parts to one joint, or to a mirrored pair. Positions are relative to the joint."""

    def __init__(self, faces: list[Face], places: list[tuple[str, Matrix]]) -> None:
        self.faces = faces
        self.places = places

    def moved(self, at: Point = ZERO, turn: Point = ZERO, scale: Point = (1, 1, 1)) -> "Parts":
        """The same joint seen from another origin, for a group of parts."""
        local = Matrix.LocRotScale(Vector(at), rotation(turn), Vector(scale))
        return Parts(self.faces, [(joint, place @ local) for joint, place in self.places])

    def around(self, count: int, axis: str = "Y") -> "Parts":
        """Repeats every part `count` times round an axis."""
        return Parts(self.faces, [(joint, place @ Matrix.Rotation(math.tau * i / count, 4, axis))
                                  for joint, place in self.places for i in range(count)])

    def box(self, at: Point, size: Point, colour: str, bevel: float = 0, top: Point = (1, 1),
            bottom: Point = (1, 1), lean: float = 0, turn: Point = ZERO) -> None:
        """12 triangles, or 44 bevelled. `top` and `bottom` scale the ends in X and Z;
        `lean` shifts the top forward."""
        points = [(x * size[0] * end[0] / 2, y * size[1] / 2, z * size[2] * end[1] / 2 + shift)
                  for y, end, shift in ((-1, bottom, 0), (1, top, lean))
                  for x in (-1, 1) for z in (-1, 1)]
        self.moved(at, turn).add(solid(points, colour, bevel))

    def hull(self, points: Sequence[Point], colour: str, bevel: float = 0,
             symmetric: bool = False) -> None:
        """Any convex shape. With `symmetric`, give only the left half's points."""
        mirrored = [(-x, y, z) for x, y, z in points] if symmetric else []
        self.add(solid([*points, *mirrored], colour, bevel))

    def lathe(self, at: Point, profile: Sequence[Point], colours: str | Sequence[str],
              sides: int = 8, turn: Point = ZERO) -> None:
        """Spins (radius, height) pairs, bottom to top, round Y. A radius of 0 closes an end.
        Takes one colour, or one for each band."""
        rings = [[Vector((x, height, -z)) for x, z in circle(radius, sides)]
                 for radius, height in profile]
        polygons: list[Polygon] = []
        for band, (low, high) in enumerate(zip(rings, rings[1:])):
            colour = colours if isinstance(colours, str) else colours[band]
            (low_radius, low_height), (high_radius, high_height) = profile[band:band + 2]
            if low_height == high_height and 0 in (low_radius, high_radius):
                polygons.append((low if low_radius else high[::-1], colour, False))
                continue
            for i in range(sides):
                below = [low[i - 1], low[i]] if low_radius else [low[i]]
                above = [high[i], high[i - 1]] if high_radius else [high[i]]
                polygons.append((below + above, colour, False))
        self.moved(at, turn).add(polygons)

    def rod(self, start: Point, end: Point, radius: float, colour: str, taper: float = 1,
            sides: int = 6, caps: bool = True) -> None:
        """A prism between two points; `taper` scales the far end, and 0 makes a spike."""
        span = Vector(end) - Vector(start)
        profile = [(radius, 0.0), (radius * taper, span.length)]
        if caps:
            profile = [(0, 0), *profile] + ([(0, span.length)] if taper else [])
        turn = (math.degrees(math.atan2(span.xz.length, span.y)),
                math.degrees(math.atan2(span.x, span.z)), 0)
        self.lathe(start, profile, colour, sides, turn)

    def ball(self, at: Point, radius: float, colours: str | Sequence[str], sides: int = 8,
             bands: int = 4) -> None:
        angles = [math.pi * band / bands for band in range(bands + 1)]
        self.lathe(at, [(round(radius * math.sin(angle), 6), -radius * math.cos(angle))
                        for angle in angles], colours, sides)

    def plate(self, at: Point, outline: Sequence[Point], thickness: float, colour: str,
              turn: Point = ZERO) -> None:
        """An anticlockwise (x, y) outline, concave or not, given thickness along Z."""
        front = [Vector((x, y, thickness / 2)) for x, y in outline]
        back = [Vector((x, y, -thickness / 2)) for x, y in outline]
        rim = [([back[i - 1], back[i], front[i], front[i - 1]], colour, True)
               for i in range(len(outline))]
        self.moved(at, turn).add([(front, colour, False), (back[::-1], colour, False), *rim])

    def decal(self, at: Point, outline: Sequence[Point], colour: str, turn: Point = ZERO) -> None:
        """One polygon facing +Z: the cheapest eye, stripe or vent."""
        self.moved(at, turn).add([([Vector((x, y, 0)) for x, y in outline], colour, False)])

    def add(self, polygons: list[Polygon]) -> None:
        for joint, place in self.places:
            outlines = [[place @ corner for corner in corners][::-1 if place.is_negative else 1]
                        for corners, _, _ in polygons]
            points = [corner for placed in outlines for corner in placed]
            top = max(point.y for point in points)
            height = max(top - min(point.y for point in points), 0.15)
            middle = sum(points, Vector()) / len(points)
            reach = max((point - middle).length for point in points)
            for placed, normals, (_, colour, is_bevel) in zip(outlines, rounded_normals(outlines),
                                                              polygons):
                paint = linear(colour)
                if is_bevel:
                    paint = Vector([min(1, value * BEVEL_GAIN + BEVEL_LIFT) for value in paint])
                colours = [paint * (1 - (1 - FOOT_SHADE) * (top - corner.y) / height)
                           for corner in placed]
                finish = colour.finish if isinstance(colour, Bare) else None
                if finish:
                    normals = [(facing + (corner - middle) * finish.bulge() / reach).normalized()
                               for facing, corner in zip(normals, placed)]
                self.faces.append(Face(joint, placed, colours, colour if glows(colour) else "",
                                       finish, is_bevel, normals))
