"""Bakes light with Cycles, on copies in a scene of its own, so the user's scene is untouched."""

from contextlib import contextmanager
from dataclasses import dataclass
from math import pi
from typing import Iterator

import bpy
import numpy as np
from mathutils import Vector

from . import texels
from .lamps import is_lamp, light_texels
from .objects import find_sun
from .unwrap import UV_LAYER

BOUNCES = 2


@dataclass(frozen=True)
class Quality:
    size: int  # texels a side
    samples: int
    blur: tuple[int, ...]  # the reach of each filter pass, in texels


QUALITIES = {
    "draft": Quality(512, 10, (1, 1, 2, 2)),
    "final": Quality(1024, 16, (1, 1, 2, 4)),
    "fine": Quality(2048, 64, (1, 1, 2, 2)),
}


@contextmanager
def scratch_data() -> Iterator[None]:
    """Removes every data block that is made inside it."""
    def blocks() -> set[bpy.types.ID]:
        kinds = ("scenes", "objects", "meshes", "materials", "lights", "images")
        return {block for kind in kinds for block in getattr(bpy.data, kind)}

    before = blocks()
    try:
        yield
    finally:
        bpy.data.batch_remove(blocks() - before)


def depth_beyond(tree: bpy.types.NodeTree, depth: int) -> bpy.types.NodeSocket:
    """A socket that is 1 for rays that have bounced more than `depth` times."""
    test = tree.nodes.new("ShaderNodeMath")
    test.operation = "GREATER_THAN"
    test.inputs[1].default_value = depth + 0.5
    tree.links.new(tree.nodes.new("ShaderNodeLightPath").outputs["Ray Depth"], test.inputs[0])
    return test.outputs[0]


def make_matt(tree: bpy.types.NodeTree) -> None:
    """Mirrored light would be grainy and is not traced, so metal would pass none on."""
    for node in [node for node in tree.nodes if node.type == "BSDF_PRINCIPLED"]:
        for name in ("Metallic", "Specular", "Roughness", "Normal"):
            for link in node.inputs[name].links:
                tree.links.remove(link)
        node.inputs["Metallic"].default_value = node.inputs["Specular"].default_value = 0


def receiver(source: bpy.types.Material | None, image: bpy.types.Image,
             normal: Vector | None = None) -> bpy.types.Material:
    """White where it is baked, itself where light bounces: metal and black would bake as 0."""
    material = source.copy() if source else bpy.data.materials.new("Swarf bake")
    material.use_nodes = True
    tree = material.node_tree
    make_matt(tree)
    output = tree.get_output_node("CYCLES") or tree.nodes.new("ShaderNodeOutputMaterial")
    white = tree.nodes.new("ShaderNodeBsdfDiffuse")
    white.inputs["Color"].default_value = (1, 1, 1, 1)
    if normal is not None:
        constant = tree.nodes.new("ShaderNodeCombineXYZ")
        for socket, value in zip(constant.inputs, normal):
            socket.default_value = value
        tree.links.new(constant.outputs[0], white.inputs["Normal"])
    mix = tree.nodes.new("ShaderNodeMixShader")
    tree.links.new(depth_beyond(tree, 0), mix.inputs[0])
    tree.links.new(white.outputs[0], mix.inputs[1])
    for link in output.inputs["Surface"].links:
        tree.links.new(link.from_socket, mix.inputs[2])
    tree.links.new(mix.outputs[0], output.inputs["Surface"])
    tree.nodes.active = tree.nodes.new("ShaderNodeTexImage")
    tree.nodes.active.image = image
    return material


def working_on(scene: bpy.types.Scene, objects: list[bpy.types.Object]) -> bpy.types.Context:
    return bpy.context.temp_override(
        scene=scene, view_layer=scene.view_layers[0], active_object=objects[0], object=objects[0],
        selected_objects=objects, selected_editable_objects=objects)


def join_copies(stage: bpy.types.Scene, objects: list[bpy.types.Object]) -> bpy.types.Object:
    """Cycles loads the whole scene again for each object that it bakes, so it gets one."""
    copies = []
    for item in objects:
        mesh = item.data.copy()
        mesh.transform(item.matrix_world)
        if item.matrix_world.is_negative:
            mesh.flip_normals()
        for index, slot in enumerate(item.material_slots):
            mesh.materials[index] = slot.material
        if not mesh.materials:
            mesh.materials.append(None)
        copies.append(bpy.data.objects.new("Swarf bake", mesh))
        stage.collection.objects.link(copies[-1])
    stage.view_layers[0].update()
    if len(copies) > 1:
        with working_on(stage, copies):
            bpy.ops.object.join()
    return copies[0]


def copy_light(stage: bpy.types.Scene, light: bpy.types.Object) -> bpy.types.Object:
    copy = bpy.data.objects.new("Swarf bake", light.data.copy())
    copy.matrix_world = light.matrix_world
    stage.collection.objects.link(copy)
    return copy


def keep_only_bounce(light: bpy.types.Light) -> None:
    """Direct light comes from elsewhere: the sun's from the engine, a lamp's from lamps.py."""
    light.use_nodes = True
    for node in [node for node in light.node_tree.nodes if node.type == "EMISSION"]:
        light.node_tree.links.new(depth_beyond(light.node_tree, 1), node.inputs["Strength"])


def run_cycles(stage: bpy.types.Scene, target: bpy.types.Object, image: bpy.types.Image,
               samples: int, kind: str, passes: set[str]) -> np.ndarray:
    stage.render.engine = "CYCLES"
    stage.cycles.samples = samples
    stage.cycles.use_denoising = False  # a build without a denoiser bakes black otherwise
    stage.cycles.use_adaptive_sampling = False
    stage.cycles.max_bounces = BOUNCES if "INDIRECT" in passes else 0
    stage.cycles.caustics_reflective = False
    stage.cycles.sample_clamp_indirect = texels.BRIGHTEST
    stage.view_layers[0].update()
    with working_on(stage, [target]):
        bpy.ops.object.bake(type=kind, pass_filter=passes, margin=0, use_clear=True,
                            normal_space="OBJECT", uv_layer=UV_LAYER)
    pixels = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(pixels)
    return pixels.reshape(*image.size, 4)[..., :3]


def bake_lamps(stage: bpy.types.Scene, target: bpy.types.Object, image: bpy.types.Image,
               lamps: list[bpy.types.Object]) -> np.ndarray:
    light = np.zeros((*image.size, 3), np.float32)
    if lamps:
        points = run_cycles(stage, target, image, 1, "POSITION", set())
        normals = run_cycles(stage, target, image, 1, "NORMAL", set()) * 2 - 1
        covered = points.any(axis=2)
        light[covered] = light_texels(lamps, target.data, points[covered], normals[covered])
    return light


def bake_sun(stage: bpy.types.Scene, target: bpy.types.Object, image: bpy.types.Image,
             sun: bpy.types.Object, samples: int) -> np.ndarray:
    """With every surface shaded as if it faced a sun of strength 1, only shadow is left."""
    stage.world = None
    for light in [item for item in stage.objects if item.type == "LIGHT"]:
        stage.collection.objects.unlink(light)
    plain = copy_light(stage, sun).data
    plain.color = (1, 1, 1)
    plain.energy = pi
    facing = receiver(None, image, sun.matrix_world.col[2].xyz.normalized())
    for index in range(len(target.data.materials)):
        target.data.materials[index] = facing
    return run_cycles(stage, target, image, samples, "DIFFUSE", {"DIRECT"})[..., 0]


def bake_light_map(scene: bpy.types.Scene, objects: list[bpy.types.Object], owners: np.ndarray,
                   quality: Quality) -> np.ndarray:
    """The encoded texels for objects that have been unwrapped into the charts `owners`."""
    sun = find_sun(scene)
    lights = [item for item in scene.objects if item.type == "LIGHT" and not item.get("dynamic")]
    with scratch_data():
        stage = bpy.data.scenes.new("Swarf bake")
        stage.world = scene.world
        image = bpy.data.images.new("Swarf bake", quality.size, quality.size, float_buffer=True)
        target = join_copies(stage, objects)
        for index, material in enumerate(target.data.materials):
            target.data.materials[index] = receiver(material, image)
        for item in lights:
            copy = copy_light(stage, item)
            if item == sun or is_lamp(item):
                keep_only_bounce(copy.data)
        soft = run_cycles(stage, target, image, quality.samples, "DIFFUSE", {"DIRECT", "INDIRECT"})
        sharp = bake_lamps(stage, target, image, list(filter(is_lamp, lights)))
        shade = (bake_sun(stage, target, image, sun, quality.samples) if sun
                 else np.zeros_like(soft[..., 0]))
    return texels.encode(soft, sharp, shade, owners, quality.blur)
