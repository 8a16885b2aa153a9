#!/usr/bin/env python3
"""Writes docs/api.md from the public headers. With --check, fails if it is out of date.

Either way it fails if a public function has no comment above it or above its group.
"""
import re
import sys
from pathlib import Path
from typing import Iterator

from check_layers import ENGINE_LAYERS, public_layers

ROOT = Path(__file__).resolve().parent.parent
COMMENT = re.compile(r"/\*(.*?)\*/", re.S)
FUNCTION = re.compile(r"^(?!typedef|#)\w[^;{}=#]*?\b(sw_\w+)\s*\(", re.M)
INTRODUCTION = """# API reference

Every public function, by header. The headers say the rest: fields, units,
defaults and limits. `scripts/api_reference.py` writes this page from them.

- Names are `sw_module_verb(context, ...)`. Metres, seconds and radians; +Y is up.
- An object is made in an arena and ends with it.
- A zero field in a descriptor means its default.
  Name the fields that you set: structs gain fields.
- A function that can fail returns `false` or `NULL` and fills an optional `sw_error`.
"""
# A header that is in no group is listed last, under its layer.
GROUPS = {
    "Start here: what a first game uses":
        "app play sim state command snapshot battle fighter horde",
    "Characters and combat": "combat item pickup ability target health motor ragdoll",
    "The world": "ecs mover physics collide nav swarm director dialogue",
    "Content": "content json model pose image",
    "Cameras, menus and sound": "stage camera view scene input ui words draw audio vfx",
    "Saves and replays": "savegame save replay",
    "Foundations": "base error arena math random hash names file",
    "For a renderer or a loop of your own": "platform gfx render",
}


def prose(comment: str) -> str:
    """Returns a comment's first paragraph as one line."""
    lines = [re.sub(r"^\s*\*", "", line).strip() for line in comment.splitlines()]
    text = " ".join("\n".join(lines).strip().split("\n\n")[0].split()).replace("|", "\\|")
    if text.endswith("."):
        return text
    # The last sentence leads into a code sample, which the page leaves to the header.
    return text[:text.rfind(". ") + 1] or text.rstrip(":") + "."


def functions(path: Path) -> Iterator[tuple[str, str]]:
    """Yields the names and the comment of each group of functions."""
    for paragraph in path.read_text().split("\n\n"):
        names = FUNCTION.findall(COMMENT.sub("", paragraph))
        comments = [prose(text) for text in COMMENT.findall(paragraph)]
        if names and not comments:
            sys.exit(f"{path}: {names[0]} has no comment")
        if names:
            yield ", ".join(f"`{name}`" for name in names), comments[0]


def groups() -> dict[str, list[str]]:
    """Returns the headers under each heading, in the page's order."""
    layers = public_layers(ROOT)
    found = {title: [name for name in names.split() if name in layers]
             for title, names in GROUPS.items()}
    for name in sorted(set(layers).difference(*found.values())):
        found.setdefault(f"More of the {ENGINE_LAYERS[layers[name]]} layer", []).append(name)
    return found


def section(name: str) -> Iterator[str]:
    path = ROOT / f"engine/include/swarf/{name}.h"
    yield f"### [{name}.h](../engine/include/swarf/{name}.h)\n"
    yield prose(COMMENT.findall(path.read_text())[0]) + "\n"
    yield "| Function | Does |\n|---|---|"
    yield from (f"| {names} | {text} |" for names, text in functions(path))
    yield ""


def page() -> str:
    lines = [INTRODUCTION, "| Part | Headers |\n|---|---|"]
    for title, names in groups().items():
        lines.append(f"| {title} | " + ", ".join(f"[{name}.h](#{name}h)" for name in names) + " |")
    lines.append("")
    for title, names in groups().items():
        lines.append(f"## {title}\n")
        lines.extend(line for name in names for line in section(name))
    return "\n".join(lines)


def main() -> int:
    target = ROOT / "docs/api.md"
    if "--check" not in sys.argv:
        target.write_text(page())
    elif target.read_text() != page():
        sys.exit("docs/api.md is out of date: run scripts/api_reference.py")
    return 0


if __name__ == "__main__":
    sys.exit(main())
