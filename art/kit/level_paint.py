"""How a surface looks. Paints that differ only in colour share one material."""

from dataclasses import dataclass, replace
from typing import Any, Callable

import bpy
import numpy as np
from mathutils import Color, Vector

from .level_textures import SIZE, TEXTURES

COLOUR_LAYER = "Colour"
TOP_COSINE = 0.72  # flatter faces than this take a paint's `top` colour


def rgb(text: str) -> Vector:
    """Linear colour from "#rrggbb"."""
    return Vector(Color([byte / 255 for byte in bytes.fromhex(text[1:])])
                  .from_srgb_to_scene_linear())


@dataclass(frozen=True)
class Paint:
    colour: str | Callable[[Vector], Vector]  # "#rrggbb", or linear colour by world position
    texture: str | None = None  # a key of TEXTURES
    tile: float = 2  # metres that the texture covers
    glow: float = 0  # emissive strength; each glowing colour is a material of its own
    top: str | None = None  # the colour of faces that look up: snow, moss, dust
    fade: str | None = None  # the colour blends to this at the top of the shape
    edge: float = 1.5  # how much lighter bevels are
    vary: float = 0  # random change of shade from face to face, 0 to 1
    smooth: bool = False
    roughness: float = 0.85
    metallic: float = 0
    texels: float = 1  # share of the light map: 0.2 for far scenery, 2 for the main floor

    def but(self, **changes: Any) -> "Paint":
        return replace(self, **changes)

    def material_name(self) -> str:
        if self.glow:
            return f"glow {self.colour} {self.glow:g}"
        return f"{self.texture or 'plain'} {self.roughness:g} {self.metallic:g}"

    def colour_at(self, point: Vector, normal: Vector, rise: float) -> Vector:
        """`rise` runs from 0 at the foot of the shape to 1 at its top."""
        if self.top and normal.y > TOP_COSINE:
            return rgb(self.top)
        colour = rgb(self.colour) if isinstance(self.colour, str) else self.colour(point)
        return colour.lerp(rgb(self.fade), rise) if self.fade else colour


def texture_image(name: str) -> bpy.types.Image:
    if name not in bpy.data.images:
        grey = np.clip(TEXTURES[name](), 0, 1)
        image = bpy.data.images.new(name, SIZE, SIZE)
        image.pixels = np.dstack((grey, grey, grey, np.ones_like(grey))).ravel().tolist()
        image.pack()
    return bpy.data.images[name]


def material_for(paint: Paint) -> bpy.types.Material:
    if paint.material_name() in bpy.data.materials:
        return bpy.data.materials[paint.material_name()]
    material = bpy.data.materials.new(paint.material_name())
    material.use_nodes = True
    material.use_backface_culling = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    inputs = nodes["Principled BSDF"].inputs
    inputs["Roughness"].default_value = paint.roughness
    inputs["Metallic"].default_value = paint.metallic
    inputs["Specular"].default_value = 0  # highlights would only add grain to the bake
    if paint.glow:
        inputs["Base Color"].default_value = (0.05, 0.05, 0.05, 1)
        inputs["Emission"].default_value = (*rgb(str(paint.colour)), 1)
        inputs["Emission Strength"].default_value = paint.glow
        return material
    colour = nodes.new("ShaderNodeVertexColor")
    colour.layer_name = COLOUR_LAYER
    if paint.texture:
        texture = nodes.new("ShaderNodeTexImage")
        texture.image = texture_image(paint.texture)
        product = nodes.new("ShaderNodeMixRGB")
        product.blend_type = "MULTIPLY"
        product.inputs[0].default_value = 1
        links.new(texture.outputs[0], product.inputs[1])
        links.new(colour.outputs[0], product.inputs[2])
        colour = product
    links.new(colour.outputs[0], inputs["Base Color"])
    return material
