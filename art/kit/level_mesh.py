"""Turns shapes into painted faces, and painted faces into Blender objects."""

from dataclasses import dataclass
from math import cos, sin, sqrt
from random import Random
from typing import Callable, Iterator

import bpy
from mathutils import Matrix, Vector, geometry
from mathutils.bvhtree import BVHTree

from .finish import palette_uv
from .level_paint import COLOUR_LAYER, Paint, material_for
from .level_shapes import Shape

TO_BLENDER = Matrix(((1, 0, 0, 0), (0, 0, -1, 0), (0, 1, 0, 0), (0, 0, 0, 1)))
UP = Vector((0, 1, 0))
CREASE_COSINE = 0.45  # a smooth paint keeps edges sharper than about 63 degrees
OCCLUSION_RAYS = 24
OCCLUSION_REACH = 2.0  # metres
DEEPEST_SHADE = 0.35

Painter = Paint | Callable[[Vector], Paint]  # or a choice of paint by the face's centre


@dataclass
class Face:
    points: list[Vector]
    normal: Vector
    normals: list[Vector]
    colours: list[Vector]
    paint: Paint

    def centre(self) -> Vector:
        return sum(self.points, Vector()) / len(self.points)


def paint_shape(shape: Shape, matrix: Matrix, painter: Painter, random: Random) -> Iterator[Face]:
    points = [matrix @ point for point in shape.points]
    faces = [face[::-1] for face in shape.faces] if matrix.is_negative else shape.faces
    normals = [geometry.normal([points[i] for i in face]) for face in faces]
    around: list[list[Vector]] = [[] for _ in points]
    for face, normal in zip(faces, normals):
        for i in face:
            around[i].append(normal)
    low = min(point.y for point in shape.points)
    height = max(point.y for point in shape.points) - low or 1
    middle = sum(points, Vector()) / len(points)
    reach = max((point - middle).length for point in points)
    for number, (face, normal) in enumerate(zip(faces, normals)):
        corners = [points[i] for i in face]
        paint = painter(sum(corners, Vector()) / len(face)) if callable(painter) else painter
        shading = [normal] * len(face)
        if paint.smooth and shape.normals:
            shading = [(matrix.to_3x3() @ shape.normals[i]).normalized() for i in face]
        elif paint.smooth:
            shading = [sum((other for other in around[i] if other.dot(normal) > CREASE_COSINE),
                           Vector()).normalized() for i in face]
        if paint.texture is None and (bulge := paint.finish_at(normal).bulge()):
            shading = [(facing + (corner - middle) * bulge / reach).normalized()
                       for facing, corner in zip(shading, corners)]
        shade = (paint.edge if number in shape.bevels else 1) * (1 - paint.vary * random.random())
        colours = [paint.colour_at(points[i], normal, (shape.points[i].y - low) / height) * shade
                   for i in face]
        yield Face(corners, normal, shading, colours, paint)


def texture_uvs(face: Face) -> list[tuple[float, float]]:
    """Projected in world space, so that neighbouring pieces line up."""
    if face.paint.texture is None:
        return [palette_uv(face.paint.finish_at(face.normal))] * len(face.points)
    across, down = Vector((1, 0, 0)), Vector((0, 0, -1))
    if abs(face.normal.y) < 0.7:
        across = UP.cross(face.normal).normalized()
        down = face.normal.cross(across)
    return [(point.dot(across) / face.paint.tile, point.dot(down) / face.paint.tile)
            for point in face.points]


def shade_corners(faces: list[Face], ground: float | None) -> None:
    """Darkens vertex colours where little sky is seen, for models that have no light map."""
    polygons = [face.points for face in faces]
    if ground is not None:
        polygons.append([Vector((x, ground - 0.01, z))
                         for x, z in ((-999, -999), (-999, 999), (999, 999), (999, -999))])
    points = [point for polygon in polygons for point in polygon]
    numbers = iter(range(len(points)))
    tree = BVHTree.FromPolygons(points, [[next(numbers) for _ in polygon] for polygon in polygons])
    rises = [(ray + 0.5) / OCCLUSION_RAYS for ray in range(OCCLUSION_RAYS)]
    rays = [Vector((sqrt(1 - rise) * cos(ray * 2.4), sqrt(rise), sqrt(1 - rise) * sin(ray * 2.4)))
            for ray, rise in enumerate(rises)]
    for face in faces:
        for index, (point, normal) in enumerate(zip(face.points, face.normals)):
            turn = UP.rotation_difference(normal)
            start = point.lerp(face.centre(), 0 if face.paint.smooth else 0.2) + normal * 0.03
            hits = sum(tree.ray_cast(start, turn @ ray, OCCLUSION_REACH)[0] is not None
                       for ray in rays)
            face.colours[index] *= 1 - (1 - DEEPEST_SHADE) * hits / OCCLUSION_RAYS


def link_object(name: str, data: bpy.types.ID | None) -> bpy.types.Object:
    item = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(item)
    return item


def bare_mesh(name: str, shape: Shape) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([TO_BLENDER @ point for point in shape.points], [], shape.faces)
    return mesh


def drawn_object(name: str, faces: list[Face]) -> bpy.types.Object:
    points = [point for face in faces for point in face.points]
    numbers = iter(range(len(points)))
    mesh = bare_mesh(name, Shape(points, [[next(numbers) for _ in face.points] for face in faces]))
    paints = {face.paint.material_name(): face.paint for face in faces}
    for paint in paints.values():
        mesh.materials.append(material_for(paint))
    slots = {key: slot for slot, key in enumerate(paints)}
    mesh.polygons.foreach_set("material_index",
                              [slots[face.paint.material_name()] for face in faces])
    mesh.polygons.foreach_set("use_smooth", [True] * len(faces))
    mesh.uv_layers.new(name="UVMap").data.foreach_set(
        "uv", [value for face in faces for uv in texture_uvs(face) for value in uv])
    mesh.color_attributes.new(COLOUR_LAYER, "FLOAT_COLOR", "CORNER").data.foreach_set(
        "color", [min(value, 1) for face in faces for colour in face.colours
                  for value in (*colour, 1)])
    mesh.color_attributes.render_color_index = 0
    mesh.attributes.new("lightmap_scale", "FLOAT", "FACE").data.foreach_set(
        "value", [face.paint.texels for face in faces])
    # Faces share no vertices, so vertex normals can hold each corner's own.
    mesh.use_auto_smooth = True
    mesh.normals_split_custom_set_from_vertices(
        [TO_BLENDER @ normal for face in faces for normal in face.normals])
    return link_object(name, mesh)
