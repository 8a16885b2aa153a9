"""Joins pictures to a Blender material in the ways that its glTF exporter recognises."""

import io

import bpy
import numpy as np
from PIL import Image

from .finish import PALETTE

OCCLUSION_GROUP = "glTF Material Output"


def packed_image(name: str, values: np.ndarray, quality: int | None = None,
                 data: bool = True) -> bpy.types.Image:
    """From rows of values between 0 and 1, the lowest first. A JPEG if it has a `quality`."""
    if name not in bpy.data.images:
        picture = Image.fromarray(np.rint(np.clip(values[::-1], 0, 1) * 255).astype(np.uint8))
        file = io.BytesIO()
        if quality is None:
            picture.save(file, "PNG")
        else:
            # The channels of a map are unrelated, so each keeps its full size.
            picture.save(file, "JPEG", quality=quality, subsampling=0, optimize=True)
        image = bpy.data.images.new(name, 1, 1)
        image.pack(data=file.getvalue(), data_len=file.tell())
        image.source = "FILE"
        image.filepath_raw = name + (".png" if quality is None else ".jpg")
        image.colorspace_settings.name = "Non-Color" if data else "sRGB"
    return bpy.data.images[name]


def image_node(material: bpy.types.Material, image: bpy.types.Image) -> bpy.types.ShaderNode:
    node = material.node_tree.nodes.new("ShaderNodeTexImage")
    node.image = image
    return node


def link_normals(material: bpy.types.Material, image: bpy.types.Image) -> None:
    nodes, links = material.node_tree.nodes, material.node_tree.links
    bend = nodes.new("ShaderNodeNormalMap")
    links.new(image_node(material, image).outputs[0], bend.inputs["Color"])
    links.new(bend.outputs[0], nodes["Principled BSDF"].inputs["Normal"])


def link_finish(material: bpy.types.Material, source: bpy.types.ShaderNode,
                occlusion: bool) -> None:
    """Red is occlusion, green roughness and blue metal."""
    nodes, links = material.node_tree.nodes, material.node_tree.links
    channels = nodes.new("ShaderNodeSeparateColor")
    links.new(source.outputs[0], channels.inputs[0])
    links.new(channels.outputs["Green"], nodes["Principled BSDF"].inputs["Roughness"])
    links.new(channels.outputs["Blue"], nodes["Principled BSDF"].inputs["Metallic"])
    if occlusion:
        if OCCLUSION_GROUP not in bpy.data.node_groups:
            group = bpy.data.node_groups.new(OCCLUSION_GROUP, "ShaderNodeTree")
            group.inputs.new("NodeSocketFloat", "Occlusion")
        output = nodes.new("ShaderNodeGroup")
        output.node_tree = bpy.data.node_groups[OCCLUSION_GROUP]
        links.new(channels.outputs["Red"], output.inputs["Occlusion"])


def link_palette(material: bpy.types.Material) -> None:
    texels = np.array([[(1, *finish) for finish in PALETTE]])
    source = image_node(material, packed_image("finishes", texels))
    source.interpolation = "Closest"
    link_finish(material, source, occlusion=False)
