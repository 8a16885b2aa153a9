"""The direct light of point and spot lamps, worked out for each texel.

Cycles samples one lamp at random for each path, so many lamps would need hundreds of samples.
Here light is exact and only the shadows are traced.
"""

from math import cos, pi

import bpy
import numpy as np
from mathutils.bvhtree import BVHTree

FAINT = 0.02  # fainter light is traced for only some texels, which then stand for the rest
LIFT = 0.01  # metres off the surface, so that a ray does not hit its own face


def is_lamp(item: bpy.types.Object) -> bool:
    return item.type == "LIGHT" and item.data.type in ("POINT", "SPOT")


def unshadowed(lamp: bpy.types.Object, points: np.ndarray, normals: np.ndarray) -> np.ndarray:
    """In the light map's units, with Cycles' falloff and spot edge."""
    offsets = np.array(lamp.matrix_world.translation, np.float32) - points
    squared = np.einsum("ij,ij->i", offsets, offsets) + 1e-6
    towards = offsets / np.sqrt(squared)[:, None]
    facing = np.maximum(np.einsum("ij,ij->i", towards, normals), 0)
    light = lamp.data.energy / (2 * pi) ** 2 * facing / (squared + lamp.data.shadow_soft_size ** 2)
    if lamp.data.type == "SPOT":
        edge = cos(lamp.data.spot_size / 2)
        along = towards @ np.array(lamp.matrix_world.col[2].xyz.normalized(), np.float32)
        inside = np.clip((along - edge) / max((1 - edge) * lamp.data.spot_blend, 1e-6), 0, 1)
        light *= inside * inside * (3 - 2 * inside)
    return light


def reaches(tree: BVHTree, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    offsets = ends - starts
    rays = zip(starts.tolist(), offsets.tolist(), np.linalg.norm(offsets, axis=1).tolist())
    return np.array([tree.ray_cast(*ray)[0] is None for ray in rays], bool)


def light_texels(lamps: list[bpy.types.Object], mesh: bpy.types.Mesh, points: np.ndarray,
                 normals: np.ndarray) -> np.ndarray:
    """A row of linear RGB for each row of world `points`; `mesh` casts the shadows."""
    tree = BVHTree.FromPolygons([vertex.co for vertex in mesh.vertices],
                                [polygon.vertices for polygon in mesh.polygons])
    random = np.random.default_rng(0)
    total = np.zeros_like(points)
    for lamp in lamps:
        light = unshadowed(lamp, points, normals)
        chosen = np.flatnonzero(light > FAINT * random.random(len(light)))
        blur = random.uniform(-0.5, 0.5, (len(chosen), 3)) * lamp.data.shadow_soft_size
        lit = chosen[reaches(tree, points[chosen] + normals[chosen] * LIFT,
                             np.array(lamp.matrix_world.translation) + blur)]
        total[lit] += np.maximum(light[lit], FAINT)[:, None] * np.array(lamp.data.color)
    return total
