"""index.html: the page with the game's name and picture, and with all of its own scripts in it."""

import html
import re
from pathlib import Path

import cache
import folder
from game import Game

HERE = Path(__file__).resolve().parent
# In the page itself, so that no cache can pair an old one with a new game.
SCRIPTS = ["screens.js", "controls.js", "sound.js", "storage.js", "packs.js", "page.js"]


def title(game: Game) -> str:
    """Returns the title that the sources give next to the game's name, or else that name. It shows
    until the game runs and says so itself."""
    pattern = rf'\.name = "{re.escape(game.content_name)}",\s*\.title = "((?:[^"\\]|\\.)*)"'
    for source in sorted(game.request.project.rglob("*.c")):
        if source.is_file() and (found := re.search(pattern, source.read_text(errors="replace"))):
            return re.sub(r"\\(.)", r"\1", found[1])
    return game.name


def files(game: Game, place: Path) -> folder.Files:
    """Returns index.html, which is made in the folder `place`, and its pictures."""
    shown = html.escape(title(game))
    pictures = {"icon.png": game.icon()}
    heading = f'<img class="icon" src="icon.png" alt=""><h1>{shown}</h1>'
    for logo in [source / "ui/logo.png" for source in game.sources]:
        if logo.is_file():
            pictures["logo.png"] = logo
            heading = f'<h1><img src="logo.png" alt="{shown}"></h1>'
    words = {"TITLE": shown, "NAME": html.escape(game.content_name), "HEADING": heading,
             "SCRIPT": "\n".join((HERE / name).read_text() for name in SCRIPTS)}
    page = re.sub(r"@([A-Z]+)@", lambda found: words[found[1]], (HERE / "index.html").read_text())
    return {**pictures, "index.html": cache.write(place / "index.html", page)}
