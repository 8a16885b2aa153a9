"""How a surface looks. Paints share a material if they have no texture or differ only in colour.
"""

from dataclasses import dataclass, replace
from typing import Any, Callable

import bpy
from mathutils import Color, Vector

from . import maps
from .finish import MATT, Finish
from .level_textures import GLOWS, TEXTURES

COLOUR_LAYER = "Colour"
COLOUR_QUALITY, NORMAL_QUALITY, FINISH_QUALITY = 80, 88, 72  # as JPEG
TOP_COSINE = 0.72  # flatter faces than this take a paint's `top` colour


def rgb(text: str) -> Vector:
    """Linear colour from "#rrggbb"."""
    return Vector(Color([byte / 255 for byte in bytes.fromhex(text[1:])])
                  .from_srgb_to_scene_linear())


@dataclass(frozen=True)
class Paint:
    colour: str | Callable[[Vector], Vector]  # "#rrggbb", or linear colour by world position
    texture: str | None = None  # a key of TEXTURES, or of GLOWS for a paint that glows
    tile: float = 2  # metres that the texture covers
    glow: float = 0  # emissive strength; each glowing colour is a material of its own
    top: str | None = None  # the colour of faces that look up: snow, moss, dust
    fade: str | None = None  # the colour blends to this at the top of the shape
    edge: float = 1.5  # how much lighter bevels are
    vary: float = 0  # random change of shade from face to face, 0 to 1
    smooth: bool = False
    finish: Finish | None = None  # by default the texture's, or matt
    texels: float = 1  # share of the light map: 0.2 for far scenery, 2 for the main floor

    def but(self, **changes: Any) -> "Paint":
        return replace(self, **changes)

    def material_name(self) -> str:
        if self.glow:
            return f"{self.texture or 'glow'} {self.colour} {self.glow:g}"
        if self.texture and self.finish:
            return f"{self.texture} {self.finish.roughness:g} {self.finish.metallic:g}"
        return self.texture or "plain"

    def finish_at(self, normal: Vector) -> Finish:
        return MATT if self.top and normal.y > TOP_COSINE else self.finish or MATT

    def colour_at(self, point: Vector, normal: Vector, rise: float) -> Vector:
        """`rise` runs from 0 at the foot of the shape to 1 at its top."""
        if self.top and normal.y > TOP_COSINE:
            return rgb(self.top)
        colour = rgb(self.colour) if isinstance(self.colour, str) else self.colour(point)
        return colour.lerp(rgb(self.fade), rise) if self.fade else colour


def link_glow(material: bpy.types.Material, paint: Paint) -> None:
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (0.05, 0.05, 0.05, 1)
    inputs["Roughness"].default_value = MATT.roughness
    inputs["Emission"].default_value = (*rgb(str(paint.colour)), 1)
    inputs["Emission Strength"].default_value = paint.glow
    if paint.texture:
        image = maps.packed_image(paint.texture, GLOWS[paint.texture](), COLOUR_QUALITY, data=False)
        multiply(material, image, "Emission").default_value = inputs["Emission"].default_value


def multiply(material: bpy.types.Material, image: bpy.types.Image,
             target: str) -> bpy.types.NodeSocket:
    """Feeds an input of the shader with `image` times the socket that is returned."""
    nodes, links = material.node_tree.nodes, material.node_tree.links
    product = nodes.new("ShaderNodeMix")
    product.data_type, product.blend_type = "RGBA", "MULTIPLY"
    product.inputs[0].default_value = 1
    first, second = (socket for socket in product.inputs if socket.type == "RGBA")
    result, = (socket for socket in product.outputs if socket.type == "RGBA")
    links.new(maps.image_node(material, image).outputs[0], first)
    links.new(result, nodes["Principled BSDF"].inputs[target])
    return second


def link_texture(material: bpy.types.Material, name: str,
                 finish: Finish | None) -> bpy.types.NodeSocket:
    """Returns the socket that tints it."""
    texture = TEXTURES[name]()
    finish = finish or texture.finish
    normals = maps.packed_image(f"{material.name} normals", texture.normals(finish), NORMAL_QUALITY)
    maps.link_normals(material, normals)
    finishes = maps.packed_image(f"{material.name} finish", texture.finishes(finish),
                                 FINISH_QUALITY)
    maps.link_finish(material, maps.image_node(material, finishes), occlusion=True)
    colour = maps.packed_image(name, texture.shade, COLOUR_QUALITY, data=False)
    return multiply(material, colour, "Base Color")


def material_for(paint: Paint) -> bpy.types.Material:
    if paint.material_name() in bpy.data.materials:
        return bpy.data.materials[paint.material_name()]
    material = bpy.data.materials.new(paint.material_name())
    material.use_nodes = True
    material.use_backface_culling = True
    nodes = material.node_tree.nodes
    if paint.glow:
        link_glow(material, paint)
        return material
    tint = nodes["Principled BSDF"].inputs["Base Color"]
    if paint.texture:
        tint = link_texture(material, paint.texture, paint.finish)
    else:
        maps.link_palette(material)
    colour = nodes.new("ShaderNodeVertexColor")
    colour.layer_name = COLOUR_LAYER
    material.node_tree.links.new(colour.outputs[0], tint)
    return material
