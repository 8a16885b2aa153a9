"""Builds a level or a still prop by script. art/levels/yard.py is a short example.

Everything is in ENGINE space: metres, +Y up, angles in degrees, yaw 0 facing +Z and 90 facing +X.
A shape's `at` is the middle of its foot. Nothing drawn is solid: `solid=True` adds a simple
collider. SWARF_BAKE=none|draft|final|fine in the environment overrides a script's bake quality.
"""

import os
from collections import defaultdict
from contextlib import contextmanager
from math import atan2, ceil, degrees, floor, pi, radians
from pathlib import Path
from random import Random
from typing import Any, Hashable, Iterator, Sequence

import bpy
from mathutils import Euler, Matrix, Vector
from PIL import Image

from . import level_shapes as shapes
from .folders import CONTENT
from .level_addon import QUALITIES, Quality, export_level, read_layout, write_glb, write_look
from .level_mesh import (TO_BLENDER, UP, Face, Painter, bare_mesh, drawn_object, link_object,
                         paint_shape, shade_corners)
from .level_paint import Paint, rgb
from .level_shapes import Point, Shape

ORIGIN = (0, 0, 0)
STEP_HEIGHT = 0.2
FIDELITY = 95  # of a light map, as WebP's quality
SUN_WIDTH = radians(1.5)


def pose(at: Point = ORIGIN, yaw: float = 0, pitch: float = 0, roll: float = 0) -> Matrix:
    """Positive pitch tips the top towards +Z, positive roll towards -X."""
    turn = Euler((radians(pitch), radians(yaw), radians(roll)), "ZXY")
    return Matrix.Translation(at) @ turn.to_matrix().to_4x4()


def span(start: Point, end: Point) -> tuple[Matrix, float]:
    """A frame at `start` whose Y points at `end` and whose X stays level, and the distance."""
    along = Vector(end) - Vector(start)
    level = along.xz.length
    yaw = degrees(atan2(along.x, along.z)) if level > 1e-6 else 0
    return pose(start, yaw, degrees(atan2(level, along.y))), along.length


class Level:
    """Collects shapes, lamps and entities, then saves them. Making one empties Blender's scene.

    Faces are grouped for culling in squares `chunk` metres wide. Faces that look down from
    `ground` or below it are never seen and are dropped; None keeps them.
    """

    def __init__(self, name: str, chunk: float = 24, ground: float | None = 0,
                 content: Path = CONTENT) -> None:
        bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes, *bpy.data.lights])
        self.name = name
        self.content = content
        self.chunk = chunk
        self.ground = ground
        self.random = Random(name)
        self.matrix = Matrix()
        self.chunks: dict[Hashable, list[Face]] = defaultdict(list)

    @contextmanager
    def place(self, at: Point = ORIGIN, yaw: float = 0, pitch: float = 0, roll: float = 0,
              scale: float | Point = 1) -> Iterator[None]:
        """Moves everything made inside the `with`. Places nest; a scale of -1 on an axis mirrors.
        """
        outer = self.matrix
        factors = (scale,) * 3 if isinstance(scale, (int, float)) else scale
        self.matrix = outer @ pose(at, yaw, pitch, roll) @ Matrix.Diagonal((*factors, 1))
        yield
        self.matrix = outer

    @contextmanager
    def mover(self, name: str, moves: str, at: Point = ORIGIN, yaw: float = 0,
              **properties: Any) -> Iterator[None]:
        """Makes one door, lift or crate of everything made inside the `with`, round its origin at
        `at`. Its properties are those of docs/levels.md, but `travel` is in the engine's axes."""
        if "travel" in properties:
            properties["travel"] = tuple(TO_BLENDER @ Vector(properties["travel"]))
        fixed, ground, before = self.chunks, self.ground, set(bpy.data.objects)
        self.chunks, self.ground = defaultdict(list), None
        with self.place(at, yaw):
            yield
            faces = [face for chunk in self.chunks.values() for face in chunk]
            drawn_object(f"{name} mesh", faces)["solid"] = 0
            parts = set(bpy.data.objects) - before
            whole = self.stand(name, None, Matrix(), {"moves": moves, **properties})
        for part in parts:
            if part.parent is None:
                part.parent = whole
                part.matrix_parent_inverse = whole.matrix_world.inverted()
        self.chunks, self.ground = fixed, ground

    def chunk_of(self, point: Vector) -> Hashable:
        return floor(point.x / self.chunk), floor(point.z / self.chunk)

    def add(self, shape: Shape, paint: Painter, frame: Matrix | None = None,
            solid: bool | str = False) -> None:
        """Draws any shape. `solid` is True for a hull, or the name of a collider shape."""
        matrix = self.matrix @ (frame or Matrix())
        whole = max(point.length for point in shape.points) < self.chunk / 2
        for face in paint_shape(shape, matrix, paint, self.random):
            if (self.ground is None or face.normal.y > -0.99
                    or face.points[0].y > self.ground + 0.001):
                spot = matrix.translation if whole else face.centre()
                self.chunks[self.chunk_of(spot)].append(face)
        if solid:
            self.collide(shape, "hull" if solid is True else solid, frame)

    # Shapes

    def box(self, at: Point, size: Point, paint: Painter, bevel: float = 0, yaw: float = 0,
            taper: float | Point = 1, solid: bool = False) -> None:
        self.add(shapes.box(size, bevel, taper), paint, pose(at, yaw))
        if solid:
            self.collide(shapes.box(size, 0, taper), "box" if taper == 1 else "hull", pose(at, yaw))

    def beam(self, start: Point, end: Point, width: float, depth: float, paint: Painter,
             bevel: float = 0, taper: float | Point = 1, solid: bool = False) -> None:
        """A box from one point to another; `width` is its level side."""
        frame, length = span(start, end)
        self.add(shapes.box((width, length, depth), bevel, taper), paint, frame)
        if solid:
            self.collide(shapes.box((width, length, depth), 0, taper), "hull", frame)

    def strip(self, start: Point, end: Point, colour: str, glow: float = 4,
              width: float = 0.08) -> None:
        """A glowing bar. Thin ones light little and with grain: put a lamp beside them."""
        self.beam(start, end, width, width, Paint(colour, glow=glow, texels=0.1))

    def lathe(self, at: Point, profile: Sequence[Point], paint: Painter, sides: int = 10,
              solid: bool = False) -> None:
        """`profile` is (radius, y) pairs from the bottom up."""
        self.add(shapes.lathe(profile, sides), paint, pose(at), solid)

    def cylinder(self, at: Point, radius: float, height: float, paint: Painter, sides: int = 10,
                 taper: float = 1, solid: bool = False) -> None:
        self.lathe(at, [(radius, 0), (radius * taper, height)], paint, sides, solid)

    def pipe(self, path: Sequence[Point], radius: float, paint: Painter, sides: int = 6) -> None:
        start = Vector(path[0])
        self.add(shapes.tube([Vector(point) - start for point in path], radius, sides), paint,
                 pose(start))

    def prism(self, at: Point, outline: Sequence[Point], depth: float, paint: Painter,
              yaw: float = 0, solid: bool = False) -> None:
        """An upright (x, y) outline, anticlockwise: a gravestone, a gable, a saw blade."""
        self.add(shapes.prism(outline, depth), paint, pose(at, yaw), solid)

    def panel(self, at: Point, width: float, height: float, paint: Painter, yaw: float = 0,
              pitch: float = 0) -> None:
        """One upright face that looks along +Z: a window, a sign. Pitch -90 lays it down."""
        corners = [Vector((x * width / 2, y * height, 0))
                   for x, y in ((-1, 0), (1, 0), (1, 1), (-1, 1))]
        self.add(Shape(corners, [[0, 1, 2, 3]]), paint, pose(at, yaw, pitch))

    def rock(self, at: Point, size: Point, paint: Painter, yaw: float = 0, corners: int = 16,
             solid: bool = False) -> None:
        self.add(shapes.rock(size, self.random, corners), paint, pose(at, yaw), solid)

    def ramp(self, at: Point, size: Point, paint: Painter, yaw: float = 0,
             solid: bool = True) -> None:
        """Rises the way it faces."""
        self.add(shapes.ramp(size), paint, pose(at, yaw), solid)

    def stairs(self, at: Point, size: Point, paint: Painter, yaw: float = 0,
               solid: bool = True) -> None:
        """Rise the way they face. They collide as a ramp, which is smoother to walk on."""
        steps = ceil(size[1] / STEP_HEIGHT - 1e-6)
        self.add(shapes.stairs(size, steps), paint, pose(at, yaw))
        if solid:
            half_tread = size[2] / steps / 2
            slope = shapes.ramp(size).points
            self.collide(shapes.hull(slope + [point - Vector((0, 0, half_tread))
                                              for point in slope]), "hull", pose(at, yaw))

    # Things that are not drawn

    def stand(self, name: str, data: bpy.types.ID | None, frame: Matrix,
              properties: dict[str, Any]) -> bpy.types.Object:
        item = link_object(name, data)
        item.matrix_world = TO_BLENDER @ self.matrix @ frame @ TO_BLENDER.inverted()
        for key, value in properties.items():
            item[key] = value
        return item

    def collide(self, shape: Shape, kind: str, frame: Matrix | None = None,
                **properties: Any) -> None:
        self.stand(kind, bare_mesh(kind, shape), frame or Matrix(),
                   {"collider": kind, **properties})

    def collider(self, at: Point, size: Point, kind: str = "box", yaw: float = 0,
                 **properties: Any) -> None:
        """An unseen box, or the sphere or upright capsule that fits it."""
        self.collide(shapes.box(size), kind, pose(at, yaw), **properties)

    def entity(self, kind: str, at: Point, yaw: float = 0, name: str = "",
               **properties: Any) -> None:
        self.stand(name or kind, None, pose(at, yaw), {"type": kind, **properties})

    def lamp(self, at: Point, colour: str, reach: float, towards: Point | None = None,
             cone: float = 90, radius: float = 0.2, dynamic: bool = False) -> None:
        """Shows a surface `reach` metres away in its full colour. `towards` makes it a spot."""
        light = bpy.data.lights.new("lamp", "POINT" if towards is None else "SPOT")
        light.color = rgb(colour)
        light.energy = (2 * pi * reach) ** 2
        light.shadow_soft_size = radius
        frame = pose(at)
        if towards is not None:
            light.spot_size = radians(cone)
            light.spot_blend = 0.7
            frame = span(at, Vector(at) * 2 - Vector(towards))[0]
        self.stand("lamp", light, frame, {"dynamic": 1} if dynamic else {})

    # Saving

    def count_triangles(self) -> int:
        return sum(len(face.points) - 2 for faces in self.chunks.values() for face in faces)

    def save(self, look: dict[str, Any], bake: str = "draft", fidelity: int = FIDELITY) -> None:
        """Writes content/levels/NAME.glb, .light.webp and .json. The look's sun and ambient
        light the bake."""
        for number, faces in enumerate(self.chunks.values()):
            drawn_object(f"{self.name} {number}", faces)["solid"] = 0
        light_scene(look)
        path = self.path("levels")
        for warning in export_level(path, bake_quality(bake), look):
            print(f"{self.name}: warning: {warning}")
        compress_light_map(path, fidelity)
        print(f"{self.name}: {self.count_triangles()} triangles in {len(self.chunks)} chunks")

    def save_look(self, look: dict[str, Any]) -> None:
        """Writes only content/levels/NAME.json, for a level that is assembled from models."""
        light_scene(look)
        bpy.context.view_layer.update()
        write_look(bpy.context.scene, self.path("levels").with_suffix(".json"), look)

    def save_model(self, shade: bool = True) -> None:
        """Writes content/models/NAME.glb as one mesh, with occlusion in its vertex colours."""
        faces = [face for chunk in self.chunks.values() for face in chunk]
        if shade:
            shade_corners(faces, self.ground)
        drawn_object(self.name, faces)
        bpy.context.view_layer.update()
        write_glb(self.path("models"))
        print(f"{self.name}: {self.count_triangles()} triangles")

    def path(self, folder: str) -> Path:
        (self.content / folder).mkdir(parents=True, exist_ok=True)
        return self.content / folder / f"{self.name}.glb"


def bake_quality(bake: str) -> Quality | None:
    bake = os.environ.get("SWARF_BAKE", bake)
    return None if bake == "none" else QUALITIES[bake]


def compress_light_map(level: Path, fidelity: int = FIDELITY) -> None:
    """Replaces NAME.light.png with a lossy NAME.light.webp, whose shadows stay exact. It keeps the
    mark of the geometry that it was baked for."""
    path = level.with_suffix(".light.png")
    if path.exists():
        Image.open(path).save(path.with_suffix(".webp"), quality=fidelity, method=5, exact=True,
                              xmp=read_layout(path))
        path.unlink()


def light_scene(look: dict[str, Any]) -> None:
    """Gives the bake the sun and the sky light that the engine will give to characters."""
    if look.get("sun", {}).get("strength", 0) > 0:
        sun = bpy.data.lights.new("sun", "SUN")
        sun.color = rgb(look["sun"]["color"])
        sun.energy = look["sun"]["strength"] * pi
        sun.angle = SUN_WIDTH
        turn = UP.rotation_difference(Vector(look["sun"]["direction"])).to_matrix().to_4x4()
        link_object("sun", sun).matrix_world = TO_BLENDER @ turn @ TO_BLENDER.inverted()
    world = bpy.context.scene.world = bpy.data.worlds.new("sky")
    world.use_nodes = True
    background = world.node_tree.nodes["Background"].inputs
    background["Color"].default_value = (*rgb(look["ambient"]["sky"]), 1)
    background["Strength"].default_value = look["ambient"].get("strength", 1)
