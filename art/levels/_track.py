"""A stretch of Rush's track, which the game lays end to end. It runs along +Z from 0 to LENGTH."""

from dataclasses import replace
from math import sin, tau
from typing import Any, Callable

import bpy
from mathutils import Matrix, Vector

from kit import level_shapes as shapes
from kit.level import Level, bake_quality, compress_light_map, light_scene
from kit.level_addon import write_glb, write_look
from kit.level_mesh import Face, Painter, drawn_object
from kit.level_shapes import Point
from swarf_blender import texels
from swarf_blender.bake import bake_light_map
from swarf_blender.export import frozen_meshes, keep_light_map, layout_of, light_map_of
from swarf_blender.unwrap import unwrap

LENGTH = 64  # RUSH_TILE_LENGTH in the rules
EDGE = 4.6  # of the road
OVERLAP = 22  # how much of each neighbour casts light and shadow on the stretch


def ripple(x: float, z: float) -> float:
    """From about -1 to 1, and the same at both ends of the stretch and in a mirror."""
    x, turn = abs(x), tau * z / LENGTH
    return (sin(2 * turn + x * 0.31) + sin(5 * turn - x * 0.53 + 1) + sin(9 * turn + x + 4)) / 2.4


def neighbour(shift: float) -> Matrix:
    return Matrix.Translation((0, 0, shift)) @ Matrix.Diagonal((-1, 1, 1, 1))


class Track(Level):
    """Is baked between mirror images of itself, as it is laid, so that no seam shows."""

    def __init__(self, name: str, light_map: int = 512) -> None:
        super().__init__(name, chunk=LENGTH / 4, ground=None)
        self.light_map = light_map

    def chunk_of(self, point: Vector) -> int:
        return min(max(int(point.z // self.chunk), 0), 3)

    def glow(self, at: Point, colour: str, reach: float, towards: Point | None = None,
             cone: float = 90) -> None:
        """A lamp, and its twin in the nearer neighbour."""
        outer = self.matrix
        shift = LENGTH if (outer @ Vector(at)).z < LENGTH / 2 else -LENGTH
        for self.matrix in (outer, neighbour(shift) @ outer):
            self.lamp(at, colour, reach, towards, cone)
        self.matrix = outer

    def sheet(self, across: Point, height: Callable[[float, float], float], paint: Painter,
              step: float = 4) -> None:
        """Ground over the whole length, with corners at these x."""
        spots = [(x, step * row) for x in across for row in range(round(LENGTH / step) + 1)]
        self.add(shapes.terrain(spots, height, lambda x, z: height(x, z) + 0.05 * ripple(x, z)),
                 paint)

    def neighbours(self) -> list[Face]:
        copies = []
        for face in [face for chunk in self.chunks.values() for face in chunk]:
            z = face.centre().z
            if min(z, LENGTH - z) < OVERLAP:
                move = neighbour(LENGTH if z < LENGTH / 2 else -LENGTH)
                copies.append(Face([move @ point for point in face.points[::-1]],
                                   move.to_3x3() @ face.normal,
                                   [move.to_3x3() @ normal for normal in face.normals[::-1]],
                                   face.colours[::-1], face.paint.but(texels=0.02)))
        return copies

    def save_track(self, look: dict[str, Any], actors: dict[str, Any] | None = None) -> None:
        """`actors` changes the look after the bake, and so only for what has no light map."""
        scene, path = bpy.context.scene, self.path("levels")
        for number, faces in sorted(self.chunks.items(), key=str):
            drawn_object(f"{self.name} {number}", faces)["solid"] = 0
        around = drawn_object("neighbours", self.neighbours())
        light_scene(look)
        bpy.context.view_layer.update()
        quality = bake_quality("draft")
        write_look(scene, path.with_suffix(".json"), {**look, **(actors or {})})
        with frozen_meshes(scene) as objects:
            if quality is not None:
                quality = replace(quality, size=self.light_map)
                baked = bake_light_map(scene, objects, unwrap(objects, quality.size), quality)
                texels.write_png(path.with_suffix(".light.png"), baked, layout_of(objects))
            elif not keep_light_map(light_map_of(path), objects):
                print(f"{self.name}: warning: its light map no longer fitted and was removed")
            for item in [around, *(item for item in scene.objects if item.type == "LIGHT")]:
                scene.collection.objects.unlink(item)
            write_glb(path)
        compress_light_map(path)
        print(f"{self.name}: {self.count_triangles()} triangles")
