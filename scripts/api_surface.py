#!/usr/bin/env python3
"""Lists what the public headers promise, a line each, or checks that such a list still holds.

    api_surface.py HEADERS > LIST
    api_surface.py HEADERS LIST

A struct's line may grow at its end. Parameter names and the values of limits are not promised.
"""
import re
import sys
from pathlib import Path
from typing import Iterator

COMMENT = re.compile(r"/\*.*?\*/", re.S)
DIRECTIVE = re.compile(r"^#(?:.*\\\n)*.*", re.M)
INLINE_BODY = re.compile(r"\n\{\n.*?\n\}", re.S)
ENUM = re.compile(r"(?:typedef )?enum\s*(\w*)\s*\{(.*?)\}[^;]*;", re.S)
STRUCT = re.compile(r"^(?:typedef )?struct (\w+) \{(.*?)^\}[^;]*;", re.S | re.M)
PARAMETER_NAME = re.compile(r"(?<=[\w*]) ?\b\w+(?=(?:\[\w*\])?[,)])(?!\)\()")


def tidy(text: str) -> str:
    return " ".join(text.split())


def unnamed(declaration: str) -> str:
    """Returns a declaration without the names of its parameters."""
    head, bracket, rest = tidy(declaration).partition("(")
    return head + bracket + PARAMETER_NAME.sub("", rest)


def promises(header: Path) -> Iterator[str]:
    text = COMMENT.sub("", header.read_text(encoding="utf-8"))
    for name in re.findall(r"^#define (SW_\w+)", text, re.M):
        yield f"#define {name};"
    text = INLINE_BODY.sub(";", re.sub(r"\bSW_(BEGIN|END)\b", "", DIRECTIVE.sub("", text)))
    for name, body in ENUM.findall(text):
        for constant in re.findall(r"(?:^|,)\s*(\w+)", body):
            yield tidy(f"enum {name} {constant};")
    for name, body in STRUCT.findall(text):
        members = (f"{unnamed(member)};" for member in body.split(";")[:-1])
        yield f"struct {name}: " + " ".join(members)
    for declaration in STRUCT.sub("", ENUM.sub("", text)).split(";")[:-1]:
        yield unnamed(declaration).removeprefix("static inline ") + ";"


def main(arguments: list[str]) -> int:
    headers = sorted(Path(arguments[0]).glob("*.h"))
    lines = [f"{path.name} {line}" for path in headers for line in promises(path)]
    if len(arguments) == 1:
        print("\n".join(lines))
        return 0
    promised = Path(arguments[1]).read_text(encoding="utf-8").splitlines()
    broken = [old for old in promised if not any(line.startswith(old) for line in lines)]
    for line in broken:
        print(f"no longer holds: {line}", file=sys.stderr)
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
