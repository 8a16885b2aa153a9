"""The Blender objects that export and preview both need."""

import math

import bpy
from mathutils import Matrix

from kit import maps
from kit.finish import MATT, palette_uv
from kit.model import Model
from kit.paint import linear
from kit.parts import Face

TO_BLENDER = Matrix.Rotation(math.pi / 2, 4, "X")
GLOW_STRENGTH = 2.5


def reset() -> None:
    data = bpy.data
    data.batch_remove([*data.objects, *data.meshes, *data.materials, *data.actions,
                       *data.armatures])


def link(thing: bpy.types.Object) -> bpy.types.Object:
    bpy.context.scene.collection.objects.link(thing)
    return thing


def make_material(name: str, glow: str) -> bpy.types.Material:
    if name in bpy.data.materials:
        return bpy.data.materials[name]
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.use_backface_culling = True
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    if glow:
        inputs["Base Color"].default_value = (0.05, 0.05, 0.05, 1)
        inputs["Emission"].default_value = (*linear(glow), 1)
        inputs["Emission Strength"].default_value = GLOW_STRENGTH
    else:
        paint = material.node_tree.nodes.new("ShaderNodeVertexColor")
        paint.layer_name = "paint"
        material.node_tree.links.new(paint.outputs["Color"], inputs["Base Color"])
        maps.link_palette(material)
    return material


def round_edges(mesh: bpy.types.Mesh, model: Model, faces: list[Face]) -> None:
    """Matt and glowing faces have no highlights to gain, and stay flat."""
    mesh.polygons.foreach_set("use_smooth", [True] * len(faces))
    mesh.use_auto_smooth = True
    mesh.normals_split_custom_set_from_vertices([
        polygon.normal if face.glow or model.finish_of(face) == MATT else TO_BLENDER @ normal
        for face, polygon in zip(faces, mesh.polygons) for normal in face.normals])


def make_mesh(model: Model, faces: list[Face]) -> bpy.types.Object:
    """One polygon for each face, in order, with materials armour, glow, glow2 and so on."""
    corners = [TO_BLENDER @ corner for face in faces for corner in face.corners]
    numbers = iter(range(len(corners)))
    mesh = bpy.data.meshes.new(model.name)
    mesh.from_pydata(corners, [], [[next(numbers) for _ in face.corners] for face in faces])
    paint = mesh.color_attributes.new("paint", "BYTE_COLOR", "CORNER")
    paint.data.foreach_set("color", [value for face in faces for colour in face.colours
                                     for value in (*colour, 1)])
    mesh.color_attributes.active_color = paint
    mesh.color_attributes.render_color_index = 0
    mesh.uv_layers.new().data.foreach_set("uv", [
        value for face in faces for value in palette_uv(model.finish_of(face)) * len(face.corners)])
    kinds = sorted({face.glow for face in model.faces})
    glow_names = iter(["glow", *(f"glow{number + 2}" for number in range(len(kinds)))])
    for glow in kinds:
        mesh.materials.append(make_material(next(glow_names) if glow else "armour", glow))
    mesh.polygons.foreach_set("material_index", [kinds.index(face.glow) for face in faces])
    return link(bpy.data.objects.new(faces[0].part or model.name, mesh))
