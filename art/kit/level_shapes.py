"""Bare geometry for levels, in engine space. Shapes stand on y = 0, centred on the Y axis."""

from dataclasses import dataclass, field
from itertools import product
from math import cos, sin, tau
from random import Random
from typing import Callable, Sequence

import bmesh
from mathutils import Vector
from mathutils.geometry import delaunay_2d_cdt

Point = Sequence[float]


@dataclass
class Shape:
    points: list[Vector]
    faces: list[list[int]]  # anticlockwise, seen from outside
    bevels: set[int] = field(default_factory=set)  # the faces that are worn edges
    normals: list[Vector] | None = None  # one a point, in place of the true ones


def hull(points: Sequence[Point]) -> Shape:
    """The convex hull, with flat neighbours merged."""
    mesh = bmesh.new()
    made = bmesh.ops.convex_hull(mesh, input=[mesh.verts.new(point) for point in points])
    bmesh.ops.delete(mesh, geom=list({*made["geom_interior"], *made["geom_unused"]}))
    bmesh.ops.dissolve_limit(mesh, angle_limit=0.001, verts=mesh.verts[:], edges=mesh.edges[:])
    mesh.verts.index_update()
    shape = Shape([vertex.co.copy() for vertex in mesh.verts],
                  [[vertex.index for vertex in face.verts] for face in mesh.faces])
    mesh.free()
    return shape


def box(size: Point, bevel: float = 0, taper: float | Point = 1) -> Shape:
    """`taper` scales the top, or its x and z. 12 triangles, or 44 with a bevel."""
    half = Vector(size) / 2
    bevel = min(bevel, min(half) * 0.9)
    signs = list(product((-1, 1), repeat=3))
    sides = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    if bevel <= 0:
        shape = Shape([Vector(sign) * half for sign in signs], [list(side) for side in sides])
    else:
        # Each corner splits in three, one for each axis's side.
        points = [Vector([sign[i] * (half[i] - bevel * (i != axis)) for i in range(3)])
                  for sign in signs for axis in range(3)]
        faces = [[corner * 3 + index // 2 for corner in side] for index, side in enumerate(sides)]
        faces += [[corner * 3, corner * 3 + 1, corner * 3 + 2] for corner in range(8)]
        for corner, axis in product(range(8), range(3)):
            other, first, second = corner | 4 >> axis, (axis + 1) % 3, (axis + 2) % 3
            if other != corner:
                faces.append([corner * 3 + first, corner * 3 + second,
                              other * 3 + second, other * 3 + first])
        for face in faces:
            a, b, c = (points[index] for index in face[:3])
            if (b - a).cross(c - a).dot(a) < 0:
                face.reverse()
        shape = Shape(points, faces, set(range(6, len(faces))))
    top = (taper, taper) if isinstance(taper, (int, float)) else taper
    for point in shape.points:
        point.y += half.y
        point.x *= 1 + (top[0] - 1) * point.y / size[1]
        point.z *= 1 + (top[1] - 1) * point.y / size[1]
    return shape


def loft(rings: Sequence[Sequence[Point]], caps: bool = True) -> Shape:
    """Skins rings of equal length, each anticlockwise seen from the next. One point is a tip."""
    shape = Shape([], [])
    rows = []
    for ring in rings:
        rows.append(list(range(len(shape.points), len(shape.points) + len(ring))))
        shape.points += [Vector(point) for point in ring]
    for low, high in zip(rows, rows[1:]):
        for i in range(max(len(low), len(high))):
            corners = [row[j % len(row)] for row, j in
                       ((low, i), (low, i + 1), (high, i + 1), (high, i))]
            shape.faces.append(list(dict.fromkeys(corners)))
    if caps:
        shape.faces += [cap for cap in (rows[0][::-1], rows[-1]) if len(cap) > 2]
    return shape


def circle(radius: float, y: float, sides: int) -> list[Vector]:
    if radius == 0:
        return [Vector((0, y, 0))]
    angles = [tau * (i + 0.5) / sides for i in range(sides)]
    return [Vector((radius * sin(angle), y, radius * cos(angle))) for angle in angles]


def lathe(profile: Sequence[Point], sides: int = 10, caps: bool = True) -> Shape:
    """Turns (radius, y) pairs, listed from the bottom up, about the Y axis."""
    return loft([circle(radius, y, sides) for radius, y in profile], caps)


def prism(outline: Sequence[Point], depth: float) -> Shape:
    """An (x, y) outline, anticlockwise and perhaps concave, given a depth along Z."""
    return loft([[(x, y, z) for x, y in outline] for z in (-depth / 2, depth / 2)])


def profile_along_x(outline: Sequence[Point], width: float) -> Shape:
    """A (z, y) outline, anticlockwise, given a width along X."""
    return loft([[(x, y, z) for z, y in outline] for x in (width / 2, -width / 2)])


def ramp(size: Point) -> Shape:
    """Rises towards +Z."""
    width, height, length = size
    return profile_along_x([(-length / 2, 0), (length / 2, 0), (length / 2, height)], width)


def stairs(size: Point, steps: int) -> Shape:
    """Rises towards +Z."""
    width, height, length = size
    outline = [(-length / 2, 0.0), (length / 2, 0.0)]
    for step in range(steps, 0, -1):
        outline += [(length * (edge / steps - 0.5), height * step / steps)
                    for edge in (step, step - 1)]
    return profile_along_x(outline, width)


def tube(path: Sequence[Point], radius: float, sides: int = 6) -> Shape:
    """A pipe through points, with mitred bends."""
    stops = [Vector(point) for point in path]
    legs = [(end - start).normalized() for start, end in zip(stops, stops[1:])]
    turn = Vector((0, 1, 0)).rotation_difference(legs[0])
    rings = [[stops[0] + turn @ point for point in circle(radius, 0, sides)]]
    for stop, leg, onward in zip(stops[1:], legs, legs[1:] + legs[-1:]):
        mitre = leg + onward
        rings.append([point + leg * (stop - point).dot(mitre) / leg.dot(mitre)
                      for point in rings[-1]])
    return loft(rings)


def rock(size: Point, random: Random, corners: int = 16) -> Shape:
    """A faceted boulder with a flat foot."""
    half = Vector((size[0] / 2, size[1], size[2] / 2))
    feet = max(4, corners // 3)
    points = [point * random.uniform(0.8, 1) for point in circle(1, 0, feet)]
    for index in range(corners - feet):
        rise = 0.25 + 0.75 * (index + 0.5) / (corners - feet)
        angle = index * 2.4 + random.uniform(-0.4, 0.4)
        reach = (1 - rise ** 3) ** 0.5 * random.uniform(0.82, 1.05)
        points.append(Vector((reach * sin(angle), rise, reach * cos(angle))))
    return hull([point * half for point in points])


def terrain(spots: Sequence[Point], height: Callable[[float, float], float],
            relief: Callable[[float, float], float] | None = None) -> Shape:
    """Ground through (x, z) spots. It is shaded as `relief`, so flat ground can look uneven."""
    flat, _, faces, *_ = delaunay_2d_cdt([Vector(spot) for spot in spots], [], [], 0, 1e-4)
    shape = Shape([Vector((x, height(x, z), z)) for x, z in flat], [face[::-1] for face in faces])
    if relief is not None:
        shape.normals = [Vector((relief(x - 0.5, z) - relief(x + 0.5, z), 1,
                                 relief(x, z - 0.5) - relief(x, z + 0.5))).normalized()
                         for x, z in flat]
    return shape
