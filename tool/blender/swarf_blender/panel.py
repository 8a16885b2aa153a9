"""The Swarf tab of the 3D viewport's sidebar, and its operators."""

from pathlib import Path

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from .bake import QUALITIES
from .export import export_level
from .objects import COLLIDER_SHAPES, MOVERS, LevelError, find_problems

ENTITY_TYPES = ("player_start", "enemy_spawn", "pickup_spawn", "tree", "trigger", "nav_link")
MARKS = ("type", "collider", "solid", "dynamic", "loose")
MOVER_KEYS = ("moves", "travel", "angle", "axis", "clip", "mass", "seconds", "when", "reach",
              "zone", "wait", "sound", "event")
BAKE_CHOICES = [("none", "No bake", "Keep the light map if the geometry is unchanged")] + [
    (name, name.title(), f"{quality.size} px, {quality.samples} samples")
    for name, quality in QUALITIES.items()]


class Marker:
    """An operator that changes every selected object. Blender reads options from annotations."""

    bl_idname = ""
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.selected_objects)

    def mark(self, item: bpy.types.Object) -> None:
        raise NotImplementedError

    def execute(self, context: bpy.types.Context) -> set[str]:
        for item in context.selected_objects:
            self.mark(item)
        return {"FINISHED"}


class SWARF_OT_mark_entity(Marker, bpy.types.Operator):
    """Make the selected objects entities; their other custom properties travel with them"""

    bl_idname = "swarf.mark_entity"
    bl_label = "Entity"
    __annotations__ = {"kind": StringProperty(name="Type", default=ENTITY_TYPES[0])}

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        if self.kind:
            return self.execute(context)
        asked: set[str] = context.window_manager.invoke_props_dialog(self)
        return asked

    def mark(self, item: bpy.types.Object) -> None:
        item["type"] = self.kind
        item.show_name = True


class SWARF_OT_mark_collider(Marker, bpy.types.Operator):
    """Make the selected objects unseen colliders"""

    bl_idname = "swarf.mark_collider"
    bl_label = "Collider"
    __annotations__ = {"shape": EnumProperty(
        name="Shape", items=[(shape, shape.title(), "") for shape in COLLIDER_SHAPES])}

    def mark(self, item: bpy.types.Object) -> None:
        item["collider"] = self.shape
        item.display_type = "WIRE"


class SWARF_OT_mark_mover(Marker, bpy.types.Operator):
    """Make doors, lifts or crates of the selected objects, each with its children"""

    bl_idname = "swarf.mark_mover"
    bl_label = "Moves"
    __annotations__ = {"kind": EnumProperty(
        name="Kind", items=[(kind, kind.title(), "") for kind in MOVERS])}

    def mark(self, item: bpy.types.Object) -> None:
        if item.get("moves") != self.kind:
            for key in MOVERS.get(str(item.get("moves")), {}):
                item.pop(key, None)
            for key, value in {"moves": self.kind, **MOVERS[self.kind]}.items():
                item[key] = value


def marks_of(item: bpy.types.Object) -> list[str]:
    """On an object that does not move, a mover's names may mean something of the game's own."""
    return [key for key in MARKS + (MOVER_KEYS if "moves" in item else ()) if key in item]


class SWARF_OT_mark_decoration(Marker, bpy.types.Operator):
    """Draw the selected meshes but let everything pass through them"""

    bl_idname = "swarf.mark_decoration"
    bl_label = "Not Solid"

    def mark(self, item: bpy.types.Object) -> None:
        if item.type == "MESH":
            item["solid"] = 0


class SWARF_OT_mark_dynamic(Marker, bpy.types.Operator):
    """Leave the selected lights out of the bake and light them in the game"""

    bl_idname = "swarf.mark_dynamic"
    bl_label = "Dynamic Light"

    def mark(self, item: bpy.types.Object) -> None:
        if item.type == "LIGHT":
            item["dynamic"] = 1


class SWARF_OT_clear_marks(Marker, bpy.types.Operator):
    """Make the selected objects ordinary again"""

    bl_idname = "swarf.clear_marks"
    bl_label = "Clear Marks"

    def mark(self, item: bpy.types.Object) -> None:
        for key in marks_of(item):
            del item[key]
        item.display_type = "TEXTURED"
        item.show_name = False


def report_problems(operator: bpy.types.Operator, problems: list[str], done: str) -> None:
    for problem in problems:
        operator.report({"WARNING"}, problem)
    if problems:
        operator.report({"WARNING"}, f"{done}; warnings in the Info editor: {len(problems)}")
    else:
        operator.report({"INFO"}, f"{done}; no warnings")


class SWARF_OT_check(bpy.types.Operator):
    """List what the game will not show as Blender does"""

    bl_idname = "swarf.check"
    bl_label = "Check Level"

    def execute(self, context: bpy.types.Context) -> set[str]:
        report_problems(self, find_problems(context.scene), "Checked")
        return {"FINISHED"}


class SWARF_OT_export(bpy.types.Operator, ExportHelper):
    """Write the level, its light map and its look"""

    bl_idname = "swarf.export_level"
    bl_label = "Bake and Export"
    filename_ext = ".glb"
    __annotations__ = {
        "filter_glob": StringProperty(default="*.glb", options={"HIDDEN"}),
        "bake": EnumProperty(name="Light map", items=BAKE_CHOICES, default="draft")}

    def execute(self, context: bpy.types.Context) -> set[str]:
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        path = Path(bpy.path.abspath(self.filepath))
        try:
            problems = export_level(path, QUALITIES.get(self.bake))
        except (LevelError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        report_problems(self, problems, f"Wrote {path.name}")
        return {"FINISHED"}


class SWARF_PT_level(bpy.types.Panel):
    bl_label = "Swarf Level"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Swarf"

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        layout.label(text="Entity")
        grid = layout.grid_flow(columns=2, align=True)
        for kind in ENTITY_TYPES:
            grid.operator(SWARF_OT_mark_entity.bl_idname, text=kind).kind = kind
        layout.operator(SWARF_OT_mark_entity.bl_idname, text="Other Type...").kind = ""
        layout.operator_menu_enum(SWARF_OT_mark_collider.bl_idname, "shape")
        layout.operator_menu_enum(SWARF_OT_mark_mover.bl_idname, "kind")
        for marker in (SWARF_OT_mark_decoration, SWARF_OT_mark_dynamic, SWARF_OT_clear_marks):
            layout.operator(marker.bl_idname)
        for key in marks_of(context.object) if context.object else []:
            layout.prop(context.object, f'["{key}"]', text=key)
        layout.separator()
        layout.operator(SWARF_OT_check.bl_idname, icon="CHECKMARK")
        layout.operator(SWARF_OT_export.bl_idname, icon="EXPORT")


register, unregister = bpy.utils.register_classes_factory((
    SWARF_OT_mark_entity, SWARF_OT_mark_collider, SWARF_OT_mark_decoration, SWARF_OT_mark_dynamic,
    SWARF_OT_mark_mover, SWARF_OT_clear_marks, SWARF_OT_check, SWARF_OT_export, SWARF_PT_level))
