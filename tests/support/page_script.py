#!/usr/bin/env python3
"""Turns a page of the manual into a script that does what its reader would.

    page_script.py PAGE         prints the script
    page_script.py --edit FILE  applies a diff from standard input, as that script does

The script calls `step HEADING` at each heading, and ends if that fails. It runs each `sh` block.
Any other block is for the file that was last named in backticks: a diff changes it, and the rest
replace it.
"""
import re
import shlex
import sys
from pathlib import Path

PARTS = re.compile(r"^## (.*?)$|^```(\w+)\n(.*?)^```$|`([\w/.]+\.\w+)`", re.MULTILINE | re.DOTALL)


def script(page: str) -> str:
    lines, file = [], ""
    for heading, language, block, name in PARTS.findall(page):
        file = name or file
        if heading:
            lines.append(f"step {shlex.quote(heading)} || return 0")
        elif language == "sh":
            lines.append(block)
        elif language:
            writer = f"python3 {shlex.quote(__file__)} --edit " if language == "diff" else "cat >"
            lines.append(f"{writer}{file} <<'END'\n{block}END")
    return "\n".join(lines)


def edit(path: Path, diff: str) -> None:
    text = path.read_text()
    for hunk in diff.split("@@\n"):
        old, new = ("".join(line[1:] for line in hunk.splitlines(True) if line[0] != other)
                    for other in "+-")
        if text.count(old) != 1:
            sys.exit(f"{path} has this {text.count(old)} times, and the page needs it once:\n{old}")
        text = text.replace(old, new)
    path.write_text(text)


if __name__ == "__main__":
    if sys.argv[1] == "--edit":
        edit(Path(sys.argv[2]), sys.stdin.read())
    else:
        print(script(Path(sys.argv[1]).read_text()))
