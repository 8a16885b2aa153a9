"""The pictures of the mode menu: moments of the bot's play, without the HUD.

Needs the built game. Makes only the pictures that are missing: delete one to take it again.
"""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image

GAME = Path("build/bin/scrapstorm")
FOLDER = Path("content/ui/modes")
SIZE = (768, 432)
QUALITY = 78
NO_HUD = '{"templates": {"subtitle": {}}}'
MOMENTS = {
    "arena": "--seed 8 --start 12 --ticks 1893",
    "brawl": "--seed 3 --start 2 --ticks 621",
    "dungeon": "--seed 1 --start 4 --ticks 3814",
    "rush": "1 10 a --seed 1 --ticks 575",
    "breach": "--seed 2 --start 3 --ticks 338",
}


def take(mode: str, moment: str, scratch: Path) -> None:
    (scratch / "ui").mkdir(exist_ok=True)
    (scratch / "ui" / f"{mode}.json").write_text(NO_HUD)
    shot = scratch / "shot.png"
    subprocess.run([str(GAME), mode, "--bot", "--quality", "high", "--content", str(scratch),
                    "--screenshot", str(shot), *moment.split()], check=True)
    FOLDER.mkdir(exist_ok=True)
    picture = Image.open(shot).convert("RGB").resize(SIZE, Image.Resampling.LANCZOS)
    picture.save(FOLDER / f"{mode}.webp", quality=QUALITY, method=6)


def main() -> None:
    for mode, moment in MOMENTS.items():
        if not (FOLDER / f"{mode}.webp").exists():
            with tempfile.TemporaryDirectory() as scratch:
                take(mode, moment, Path(scratch))


main()
