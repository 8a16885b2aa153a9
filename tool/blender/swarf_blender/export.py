"""The one pipeline from a Blender scene to NAME.glb, NAME.light.png and NAME.json."""

import hashlib
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Iterator

import bpy
import numpy as np

from . import texels
from .bake import QUALITIES, Quality, bake_light_map, scratch_data
from .look import read_look, write_look
from .objects import LevelError, exports_misplaced, find_problems, is_drawn, world_matrix_text
from .unwrap import unwrap


@contextmanager
def frozen_meshes(scene: bpy.types.Scene) -> Iterator[list[bpy.types.Object]]:
    """Lends each drawn object a mesh of its own with its modifiers applied.

    Linked duplicates and arrays would otherwise share their texels.
    """
    graph = bpy.context.evaluated_depsgraph_get()
    with scratch_data(), ExitStack() as undo:
        meshes = [(item, bpy.data.meshes.new_from_object(
            item.evaluated_get(graph), preserve_all_data_layers=True, depsgraph=graph))
            for item in scene.objects if is_drawn(item)]
        for item, mesh in meshes:
            undo.callback(setattr, item, "data", item.data)
            item.data = mesh
            for modifier in item.modifiers:
                undo.callback(setattr, modifier, "show_viewport", modifier.show_viewport)
                modifier.show_viewport = False
        yield [item for item, mesh in meshes if mesh.polygons]


def layout_of(objects: list[bpy.types.Object]) -> str:
    """A fingerprint of the drawn geometry and its light map UVs."""
    digest = hashlib.sha1()
    for item in objects:
        for values, field, width in ((item.data.vertices, "co", 3),
                                     (item.data.uv_layers[1].data, "uv", 2)):
            numbers = np.empty(len(values) * width, np.float32)
            values.foreach_get(field, numbers)
            digest.update(numbers.tobytes())
        digest.update(np.array(item.matrix_world).tobytes())
    return digest.hexdigest()


def write_glb(path: Path) -> None:
    """Exports the current scene as it is, with the settings that the engine expects."""
    with ExitStack() as undo:
        for item in filter(exports_misplaced, bpy.context.scene.objects):
            item["swarf_world"] = world_matrix_text(item)
            undo.callback(item.pop, "swarf_world")
        bpy.context.scene["lamp_units"] = "watts"
        undo.callback(bpy.context.scene.pop, "lamp_units")
        # The option that keeps lamps in watts has had two names.
        known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
        watts = {name: "RAW" for name in known if name.endswith("convert_lighting_mode")}
        bpy.ops.export_scene.gltf(
            filepath=str(path), export_format="GLB", use_active_scene=True, export_apply=True,
            export_extras=True, export_lights=True, export_cameras=True, export_yup=True, **watts)


def light_map_of(level: Path) -> Path:
    """The file that the cooker will take."""
    png = level.with_suffix(".light.png")
    return png if png.exists() else level.with_suffix(".light.webp")


def keep_light_map(path: Path, objects: list[bpy.types.Object]) -> bool:
    """Unwraps for the light map that is there. One baked for other geometry is removed."""
    mark = texels.read_layout(path)
    if not mark:
        return True
    unwrap(objects, texels.read_size(path))
    if mark.endswith(layout_of(objects).encode()):
        return True
    path.unlink()
    return False


def export_level(path: Path, quality: Quality | None = QUALITIES["draft"],
                 look: dict[str, Any] | None = None) -> list[str]:
    """Writes the current scene to `path` (a .glb), with its light map and look beside it.

    With no `quality` nothing is baked. `look` replaces the look file's settings; the sun always
    comes from the scene. Returns warnings; raises LevelError or OSError.
    """
    scene = bpy.context.scene
    if path.suffix.lower() != ".glb":
        raise LevelError(f"{path}: a level's name must end in .glb")
    if not path.parent.is_dir():
        raise LevelError(f"{path.parent}: there is no such folder")
    kept = read_look(path.with_suffix(".json")) if look is None else look
    bpy.context.view_layer.update()
    warnings = find_problems(scene)
    with frozen_meshes(scene) as objects:
        if not objects:
            raise LevelError("the scene has no mesh to draw; add a floor")
        if quality is not None:
            baked = bake_light_map(scene, objects, unwrap(objects, quality.size), quality)
            texels.write_png(path.with_suffix(".light.png"), baked, layout_of(objects))
        elif not keep_light_map(old := light_map_of(path), objects):
            warnings.append(f"{old.name} was baked for other geometry and was removed")
        write_glb(path)
    write_look(scene, path.with_suffix(".json"), kept)
    return warnings
