"""Builds a Model in Blender and writes content/models/NAME.glb."""

import math
import os
from itertools import product
from pathlib import Path

import bpy
from mathutils import Matrix, Quaternion, Vector
from mathutils.bvhtree import BVHTree
from mathutils.geometry import normal

from kit import preview
from kit.folders import CONTENT, ROOT
from kit.model import Model
from kit.parts import Face
from kit.scene import TO_BLENDER, link, make_mesh, reset, round_edges

FRAME_RATE = 60
OCCLUSION_RAYS = 16
OCCLUSION_DEPTH = 0.5
OCCLUSION_REACH = 0.12  # As a share of the model's size.
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def occlude(model: Model) -> None:
    """Darkens the vertex colours in creases and under overhangs."""
    corners = [corner for face in model.faces for corner in face.corners]
    numbers = iter(range(len(corners)))
    tree = BVHTree.FromPolygons(corners, [[next(numbers) for _ in face.corners]
                                          for face in model.faces])
    reach = OCCLUSION_REACH * max(max(axis) - min(axis) for axis in zip(*corners))
    spread = [(math.sqrt((i + 0.5) / OCCLUSION_RAYS), i * GOLDEN_ANGLE)
              for i in range(OCCLUSION_RAYS)]
    rays = [Vector((r * math.cos(a), r * math.sin(a), math.sqrt(1 - r * r))) for r, a in spread]
    for face in model.faces:
        outward = normal(face.corners)
        turn = outward.to_track_quat("Z", "Y")
        centre = sum(face.corners, Vector()) / len(face.corners)
        for index, corner in enumerate(face.corners):
            # Corners are often buried in the next part, so look from further in.
            origin = corner.lerp(centre, 0.3) + outward * 0.012
            hits = sum(tree.ray_cast(origin, turn @ ray, reach)[0] is not None for ray in rays)
            face.colours[index] *= 1 - OCCLUSION_DEPTH * hits / OCCLUSION_RAYS


def make_armature(model: Model) -> bpy.types.Object:
    armature = link(bpy.data.objects.new("skeleton", bpy.data.armatures.new("skeleton")))
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    for name, joint in model.rig.joints.items():
        bone = armature.data.edit_bones.new(name)
        bone.tail = (0, 0, 0.1)
        bone.matrix = TO_BLENDER @ model.rig.rest(name)
        bone.parent = armature.data.edit_bones.get(joint.parent)
    bpy.ops.object.mode_set(mode="OBJECT")
    return armature


def bind(skin: bpy.types.Object, faces: list[Face], armature: bpy.types.Object) -> None:
    groups = {bone.name: skin.vertex_groups.new(name=bone.name) for bone in armature.data.bones}
    for face, polygon in zip(faces, skin.data.polygons):
        groups[face.joint].add(polygon.vertices[:], 1, "REPLACE")
    skin.parent = armature
    skin.modifiers.new("skin", "ARMATURE").object = armature


def make_morphs(model: Model, skin: bpy.types.Object, faces: list[Face]) -> None:
    if model.morphs:
        skin.shape_key_add(name="Basis")
    corners = [(face.joint, corner) for face in faces for corner in face.corners]
    for name, (joint, shape) in model.morphs.items():
        origin = model.rig.joints[joint].at
        key = skin.shape_key_add(name=name, from_mix=False)
        for point, (owner, corner) in zip(key.data, corners):
            if owner == joint:
                point.co = TO_BLENDER @ (origin + shape(corner - origin))


def make_colliders(model: Model, armature: bpy.types.Object) -> None:
    sides = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    for number, (joint, place, size) in enumerate(model.colliders):
        mesh = bpy.data.meshes.new(f"collider{number}")
        mesh.from_pydata([TO_BLENDER @ (Vector(signs) * size)
                          for signs in product((-0.5, 0.5), repeat=3)], [], sides)
        box = link(bpy.data.objects.new(mesh.name, mesh))
        box["collider"] = "box"
        box.parent, box.parent_type, box.parent_bone = armature, "BONE", joint
        bpy.context.view_layer.update()
        box.matrix_world = TO_BLENDER @ place @ TO_BLENDER.inverted()


def key_joint(action: bpy.types.Action, joint: str, frames: list[Matrix]) -> None:
    places, turns, sizes = zip(*(matrix.decompose() for matrix in frames))
    for before, turn in zip((Quaternion(), *turns), turns):
        if turn.dot(before) < 0:
            turn.negate()
    for path, values in (("location", places), ("rotation_quaternion", turns), ("scale", sizes)):
        for axis, track in enumerate(zip(*values)):
            curve = action.fcurves.new(f'pose.bones["{joint}"].{path}', index=axis)
            curve.keyframe_points.add(len(track))
            curve.keyframe_points.foreach_set("co", [number for frame, value in enumerate(track)
                                                     for number in (frame, round(value, 5))])
            curve.update()


def make_clips(model: Model, armature: bpy.types.Object) -> None:
    tracks = armature.animation_data_create().nla_tracks
    for name, clip in model.clips.items():
        last = round(clip.seconds * FRAME_RATE)
        frames = [model.solve(clip.at(frame / last)) for frame in range(last + 1)]
        action = bpy.data.actions.new(name)
        action.id_root = "OBJECT"
        for joint in model.rig.joints:
            key_joint(action, joint, [frame[joint] for frame in frames])
        track = tracks.new()
        track.name = name
        track.strips.new(name, 0, action)
        track.mute = True


def write(model: Model, content: Path) -> None:
    reset()
    bpy.context.scene.render.fps = FRAME_RATE
    armature = make_armature(model) if len(model.rig.joints) > 1 else None
    for part in sorted({face.part for face in model.faces}):
        faces = [face for face in model.faces if face.part == part]
        skin = make_mesh(model, faces)
        round_edges(skin.data, model, faces)
        make_morphs(model, skin, faces)
        if armature:
            bind(skin, faces, armature)
    if armature:
        make_colliders(model, armature)
        make_clips(model, armature)
    path = content / "models" / f"{model.name}.glb"
    path.parent.mkdir(parents=True, exist_ok=True)
    bpy.ops.export_scene.gltf(filepath=str(path), export_extras=True, export_morph_normal=False,
                              export_frame_range=False, export_optimize_animation_size=True)
    print(f"  {model.name}: {model.triangles()} triangles, {len(model.rig.joints)} joints, "
          f"{len(model.clips)} clips, {path.stat().st_size // 1024} KB")


def save(*models: Model, content: Path = CONTENT) -> None:
    """Writes the models and, under `art/build --preview`, one sheet named after the first."""
    for model in models:
        if model.triangles() > model.budget:
            raise ValueError(f"{model.name} has {model.triangles()} triangles, "
                             f"over its budget of {model.budget}")
        occlude(model)
        write(model, content)
    if "ART_PREVIEW" in os.environ:
        path = ROOT / "build" / "preview" / f"{models[0].name}.png"
        preview.draw(models, os.environ["ART_PREVIEW"].split(","), path)
        print(f"  preview: {path}")
