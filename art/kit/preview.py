"""One contact sheet: each model from several sides, then a strip of frames for each named clip."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Sequence

import bpy
from mathutils import Matrix, Vector
from mathutils.geometry import normal

from kit.model import Model
from kit.parts import Face, Parts, rectangle
from kit.pose import Pose, rotation
from kit.scene import link, make_mesh, reset

COLUMNS = 8
CELL_PIXELS = 160
CAMERA_PITCH = 12
STRIP_YAW = -62
# Direction towards the light, and its colour: a warm key and a cool rim.
LIGHTS = ((Vector((-0.45, 0.7, 0.55)), Vector((0.85, 0.76, 0.62))),
          (Vector((0.9, 0.35, -0.25)), Vector((0.35, 0.5, 0.75))))
AMBIENT = Vector((0.3, 0.34, 0.42))


def lit(face: Face, view: Matrix) -> Face:
    """Lighting the corners here leaves the renderer nothing to sample, so there is no noise."""
    corners = [view @ corner for corner in face.corners]
    light = sum((colour * max(0, normal(corners).dot(towards)) for towards, colour in LIGHTS),
                AMBIENT)
    return replace(face, corners=corners, colours=[colour * light for colour in face.colours])


def show(model: Model, pose: Pose, yaw: float, left: float, top: float, cells: int) -> None:
    """Draws a pose in a square of the sheet, over a patch that marks the floor."""
    corners = [corner for face in model.faces for corner in face.corners]
    low, high = (Vector([pick(axis) for axis in zip(*corners)]) for pick in (min, max))
    size = max(high - low)
    faces: list[Face] = model.posed(model.solve(pose))
    turn = rotation((0, yaw, 0))
    faces = [replace(face, corners=[turn @ corner for corner in face.corners]) for face in faces]
    if abs(low.y) < 0.1 * size and model.clips:
        Parts(faces, [("root", Matrix())]).decal((0, 0, 0), rectangle(size, size / 2), "#93a9cf",
                                                 turn=(-90, 0, 0))
    view = (Matrix.LocRotScale((left + cells / 2, -top - cells / 2, 0),
                               rotation((CAMERA_PITCH, 0, 0)), [0.82 * cells / size] * 3)
            @ Matrix.Translation(-(turn @ ((low + high) / 2))))
    make_mesh(model, [lit(face, view) for face in faces])


def lay_out(models: Sequence[Model], clips: Sequence[str]) -> int:
    """Returns the sheet's height in cells."""
    views = [(model, yaw) for model in models
             for yaw in ((-30, -90, -155, 170) if model.clips else (-55,))]
    for index, (model, yaw) in enumerate(views):
        pose = next(iter(model.clips.values())).at(0) if model.clips else Pose()
        show(model, pose, yaw, index % 4 * 2, index // 4 * 2, 2)
    rows = math.ceil(len(views) / 4) * 2
    for model, name in ((model, name) for model in models for name in clips):
        if name in model.clips:
            for column in range(COLUMNS):
                pose = model.clips[name].at(column / (COLUMNS - 1))
                show(model, pose, STRIP_YAW, column, rows, 1)
            rows += 1
    return rows


def draw(models: Sequence[Model], clips: Sequence[str], path: Path) -> None:
    reset()
    rows = lay_out(models, clips)
    scene = bpy.context.scene
    scene.camera = link(bpy.data.objects.new("camera", bpy.data.cameras.new("camera")))
    scene.camera.data.type = "ORTHO"
    scene.camera.data.ortho_scale = max(COLUMNS, rows)
    scene.camera.location = (COLUMNS / 2, -20, -rows / 2)
    scene.camera.rotation_euler = (math.pi / 2, 0, 0)
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.12, 0.17, 0.3, 1)
    for material in bpy.data.materials:
        material.cycles.sample_as_light = False
        nodes = material.node_tree.nodes
        if material.name.startswith("armour"):
            paint = next(node for node in nodes if node.type == "VERTEX_COLOR")
            material.node_tree.links.new(paint.outputs["Color"],
                                         nodes["Material Output"].inputs["Surface"])
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 4
    scene.cycles.max_bounces = 0
    scene.cycles.use_denoising = False
    scene.view_settings.view_transform = "Standard"
    scene.render.resolution_x = COLUMNS * CELL_PIXELS
    scene.render.resolution_y = rows * CELL_PIXELS
    scene.render.filepath = str(path)
    bpy.ops.render.render(write_still=True)
