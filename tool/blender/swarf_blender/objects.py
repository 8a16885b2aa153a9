"""What the engine will make of each object, and what will not survive the export."""

import difflib
from typing import Any, Iterator

import bpy
from mathutils import Matrix

COLLIDER_SHAPES = ("box", "sphere", "capsule", "hull", "mesh")
# Each value of `moves`, with the properties that it starts out with.
MOVERS: dict[str, dict[str, Any]] = {
    "slide": {"travel": (2.0, 0.0, 0.0), "seconds": 1.0, "when": "near"},
    "swing": {"angle": 90.0, "axis": "z", "seconds": 1.0, "when": "near"},
    "lift": {"travel": (0.0, 0.0, 3.0), "seconds": 1.5, "when": "ridden"},
    "spin": {"axis": "z", "seconds": 4.0, "when": "loop"},
    "animation": {"when": "loop"},
    "crate": {"mass": 30.0},
    "rules": {},
}
WHENS = ("near", "ridden", "always", "loop", "told", "carried")
TO_ENGINE = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))
SHEAR_TOLERANCE = 1e-4
UNBAKED_KINDS = {"CURVE", "SURFACE", "FONT", "META"}
UNEXPORTED_KINDS = {"VOLUME", "GPENCIL", "POINTCLOUD", "CURVES"}


class LevelError(Exception):
    """A level cannot be exported; the message says why and what to do."""


def mover_of(item: bpy.types.Object | None) -> bpy.types.Object | None:
    """The object that moves or is loose, of which this one is a part."""
    while item is not None and "moves" not in item and item.get("loose") != 1:
        item = item.parent
    return item


def is_shown(item: bpy.types.Object) -> bool:
    return item.type == "MESH" and "collider" not in item


def is_drawn(item: bpy.types.Object) -> bool:
    """Whether it is part of the fixed level, which alone gets baked light and casts it."""
    return is_shown(item) and "type" not in item and mover_of(item) is None


def is_sun(item: bpy.types.Object) -> bool:
    return item.type == "LIGHT" and item.data.type == "SUN"


def find_sun(scene: bpy.types.Scene) -> bpy.types.Object | None:
    """The strongest sun lamp: the engine has one."""
    suns = list(filter(is_sun, scene.objects))
    return max(suns, key=lambda sun: sun.data.energy) if suns else None


def is_sheared(matrix: Matrix) -> bool:
    axes = [axis.normalized() for axis in matrix.to_3x3().col]
    return any(abs(axes[i].dot(axes[i - 1])) > SHEAR_TOLERANCE for i in range(3))


def exports_misplaced(item: bpy.types.Object) -> bool:
    """A glTF node holds no shear, so a sheared step anywhere up the parents is lost."""
    if item.parent is None:
        return False
    step = item.parent.matrix_world.inverted_safe() @ item.matrix_world
    return is_sheared(step) or exports_misplaced(item.parent)


def world_matrix_text(item: bpy.types.Object) -> str:
    """The `swarf_world` property: 16 numbers, column-major, +Y up."""
    matrix = TO_ENGINE @ item.matrix_world @ TO_ENGINE.inverted()
    return " ".join(f"{value:.9g}" for column in matrix.col for value in column)


def collider_problems(item: bpy.types.Object) -> Iterator[str]:
    shape = str(item["collider"]).lower()
    if shape not in COLLIDER_SHAPES:
        nearest = difflib.get_close_matches(shape, COLLIDER_SHAPES, 1, 0)[0]
        yield f'"{shape}" is no collider shape; did you mean "{nearest}"?'
    elif shape in ("hull", "mesh") and item.type != "MESH":
        yield f"a {shape} collider needs a mesh"
    elif shape in ("sphere", "capsule") and is_sheared(item.matrix_world):
        yield f"its parents shear this {shape}; make it a hull"


def mover_problems(item: bpy.types.Object) -> Iterator[str]:
    for key, words in (("moves", tuple(MOVERS)), ("when", WHENS), ("axis", ("x", "y", "z"))):
        word = str(item.get(key, words[0])).lower()
        if word not in words:
            yield f'its {key} cannot be "{word}"; choose from {", ".join(words)}'
    parts = [item, *item.children_recursive]
    if item["moves"] == "animation" and not any(part.animation_data for part in parts):
        yield "it moves by animation, but has none"
    for part in parts[1:]:
        if part.type == "LIGHT":
            yield f"the light {part.name} stays where it is, and does not move with it"


def material_problems(material: bpy.types.Material) -> Iterator[str]:
    nodes = material.node_tree.nodes if material.use_nodes else []
    for node in nodes:
        if not any(output.is_linked for output in node.outputs):
            continue
        if node.type == "TEX_IMAGE":
            if node.image is None or node.image.size[0] == 0:
                yield f'the image of "{node.name}" is missing'
        elif node.type.startswith("TEX_") and node.type != "TEX_COORD":
            yield f'"{node.name}" is procedural and is not exported; bake it to an image'
        elif node.type.startswith("BSDF_") and node.type != "BSDF_PRINCIPLED":
            yield f'"{node.name}" is not exported; use a Principled BSDF'
        elif node.type in ("BUMP", "AMBIENT_OCCLUSION"):
            yield f'"{node.name}" is not exported; bake it to a normal or occlusion map'
        elif node.type == "NORMAL_MAP" and node.space != "TANGENT":
            yield f'"{node.name}" must be in tangent space'


def lost_uv_maps(item: bpy.types.Object) -> list[str]:
    """Those that a material reads and the light map will replace."""
    read = {node.uv_map for slot in item.material_slots if slot.material and slot.material.use_nodes
            for node in slot.material.node_tree.nodes if node.type == "UVMAP"}
    return [layer.name for layer in item.data.uv_layers[1:] if layer.name in read]


def object_problems(item: bpy.types.Object) -> Iterator[str]:
    if "collider" in item:
        yield from collider_problems(item)
    if "moves" in item:
        yield from mover_problems(item)
    if "type" in item and not (isinstance(item["type"], str) and item["type"]):
        yield "its type must be a name, such as player_start"
    if item.type in UNBAKED_KINDS:
        yield "it gets no light map; use Object > Convert > Mesh"
    if item.type in UNEXPORTED_KINDS or item.particle_systems:
        yield "volumes, strokes, hair and particles are not exported"
    if item.instance_type != "NONE":
        yield "its instances get no light map; use Object > Apply > Make Instances Real"
    if item.type == "LIGHT" and item.data.type == "AREA" and item.get("dynamic"):
        yield "an area light can only be baked; make it a point or a spot"
    if is_drawn(item) and item.hide_render:
        yield "it is hidden from renders but the game draws it"
    for name in lost_uv_maps(item) if is_drawn(item) else []:
        yield f'the light map takes the place of the UV map "{name}"; use the first one'
    if item.matrix_world.determinant() == 0:
        yield "its scale is zero"


def find_problems(scene: bpy.types.Scene) -> list[str]:
    """One line for each thing that the game will not show as Blender does."""
    problems = [f"{item.name}: {text}" for item in scene.objects for text in object_problems(item)]
    materials = {slot.material for item in filter(is_shown, scene.objects)
                 for slot in item.material_slots if slot.material}
    for material in sorted(materials, key=lambda material: material.name):
        problems += [f"material {material.name}: {text}" for text in material_problems(material)]
    if sum(map(is_sun, scene.objects)) > 1:
        problems.append("there are several suns; the strongest casts shadows, the rest are baked")
    if scene.unit_settings.scale_length != 1:
        problems.append("the unit scale is ignored; one Blender unit is one metre")
    return problems
