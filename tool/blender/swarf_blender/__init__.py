"""Makes Blender the level editor of the Swarf engine. Scripts start at export.export_level."""

from . import panel

bl_info = {
    "name": "Swarf level tools",
    "description": "Mark entities and colliders, bake the light map and export a level",
    "version": (1, 0, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Swarf",
    "category": "Import-Export",
}


def register() -> None:
    panel.register()


def unregister() -> None:
    panel.unregister()
