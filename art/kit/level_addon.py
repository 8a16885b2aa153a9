"""The Blender add-on, used straight from the checkout: scripts bake and export as users do."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "tool" / "blender"))

from swarf_blender.bake import QUALITIES, Quality  # noqa: E402
from swarf_blender.export import export_level, write_glb  # noqa: E402
from swarf_blender.look import write_look  # noqa: E402
from swarf_blender.texels import read_layout  # noqa: E402

__all__ = ["QUALITIES", "Quality", "export_level", "read_layout", "write_glb", "write_look"]
