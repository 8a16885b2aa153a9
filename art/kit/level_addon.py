"""The Blender add-on, used straight from the checkout: scripts bake and export as users do."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "tool" / "blender"))

from swarf_blender.bake import QUALITIES  # noqa: E402
from swarf_blender.export import export_level, write_glb  # noqa: E402
from swarf_blender.look import write_look  # noqa: E402

__all__ = ["QUALITIES", "export_level", "write_glb", "write_look"]
