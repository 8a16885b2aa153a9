"""index.html: the page with the game's name and picture, and with all of its own scripts in it."""

import html
import json
import re
from pathlib import Path

import cache
import folder
from game import Game

HERE = Path(__file__).resolve().parent
# In the page itself, so that no cache can pair an old one with a new game.
SCRIPTS = ["words.js", "screens.js", "controls.js", "sound.js", "storage.js", "packs.js", "page.js"]


def title(game: Game) -> str:
    """Returns the title that the sources give next to the game's name, or else that name. It shows
    until the game runs and says so itself."""
    pattern = rf'\.name = "{re.escape(game.content_name)}",\s*\.title = "((?:[^"\\]|\\.)*)"'
    for source in sorted(game.request.project.rglob("*.c")):
        if source.is_file() and (found := re.search(pattern, source.read_text(errors="replace"))):
            return re.sub(r"\\(.)", r"\1", found[1])
    return game.name


def script(content: Path) -> str:
    """Returns the page's scripts, after the translations of their words."""
    code = "\n".join((HERE / name).read_text() for name in SCRIPTS)
    joined = re.sub(r'"\s*\+\s*"', "", code)
    tables: dict[str, dict[str, str]] = {"en": {}}
    # The engine's lie deeper than a game's own, which take their place.
    for path in sorted(content.glob("languages/**/*.po.catalog"), key=lambda at: -len(at.parts)):
        tables.setdefault(path.name.split(".")[0].lower().replace("-", "_"), {}).update(
            (message["id"], message["forms"][0])
            for message in json.loads(path.read_bytes())["messages"]
            if message["forms"] and f"SW_WORDS({json.dumps(message['id'])}" in joined)
    data = json.dumps(list(tables.items()), ensure_ascii=False).replace("<", "\\u003c")
    return f'"use strict";\nconst swarfTranslations = new Map({data});\n{code}'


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
             "SCRIPT": script(game.content)}
    page = re.sub(r"@([A-Z]+)@", lambda found: words[found[1]], (HERE / "index.html").read_text())
    return {**pictures, "index.html": cache.write(place / "index.html", page)}
