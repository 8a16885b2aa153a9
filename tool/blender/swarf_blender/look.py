"""Writes the scene's sun into a level's look file, keeping whatever else the file says."""

import json
from math import pi
from pathlib import Path
from typing import Any

import bpy
from mathutils import Color

from .objects import TO_ENGINE, LevelError, find_sun

VERSION = 1


def hex_colour(linear: Any) -> str:
    colour = Color(linear[:3]).from_scene_linear_to_srgb()
    return "#" + "".join(f"{round(min(max(channel, 0), 1) * 255):02x}" for channel in colour)


def describe_sun(scene: bpy.types.Scene) -> dict[str, Any]:
    sun = find_sun(scene)
    if sun is None:
        return {"direction": [0, 1, 0], "color": "#ffffff", "strength": 0}
    towards = (TO_ENGINE @ sun.matrix_world).col[2].xyz.normalized()
    return {"direction": [round(value, 4) for value in towards],
            "color": hex_colour(sun.data.color),
            "strength": round(sun.data.energy / pi, 4)}  # pi W/m2 shows white as white


def describe_ambient(scene: bpy.types.Scene) -> dict[str, Any]:
    """The world's plain colour, which is what lights the bake."""
    world = scene.world
    background = world.node_tree.nodes.get("Background") if world and world.use_nodes else None
    if background is None or background.inputs["Color"].is_linked:
        return {}
    colour = Color(background.inputs["Color"].default_value[:3])
    return {"ambient": {"sky": hex_colour(colour), "ground": hex_colour(colour / 2),
                        "strength": round(background.inputs["Strength"].default_value, 4)}}


def read_look(path: Path) -> dict[str, Any]:
    """The file's settings, or none if there is no file. A damaged one is never overwritten."""
    if not path.exists():
        return {}
    try:
        look = json.loads(path.read_bytes())
    except ValueError as error:
        raise LevelError(f"{path}: {error}; mend the file or delete it") from error
    if not isinstance(look, dict) or look.get("version", VERSION) != VERSION:
        raise LevelError(f"{path}: not a look file of version {VERSION}; move it away")
    return look


def write_look(scene: bpy.types.Scene, path: Path, kept: dict[str, Any]) -> None:
    look = {"version": VERSION, **describe_ambient(scene), **kept, "sun": describe_sun(scene)}
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in look.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
