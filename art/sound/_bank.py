"""Collects sounds and writes them as content/sounds/BANK.json and content/sounds/BANK/*.ogg."""
import json
from typing import Any, Callable

from sound._master import (CONTENT, EFFECT_LOUDNESS, SPEECH_LOUDNESS, finish_effect,
                           finish_loop, write_json, write_ogg)
from sound._synth import Signal, reseed
from sound._voice import robot

Recipe = Callable[[], Signal]
EFFECT_QUALITY = 3.0
SPEECH_QUALITY = 1.0


class Bank:
    def __init__(self, name: str) -> None:
        self.name = name
        self.loops: set[str] = set()
        self.sounds: dict[str, tuple[Recipe, int, dict[str, Any]]] = {}

    def add(self, name: str, recipe: Recipe, takes: int = 1, **fields: Any) -> None:
        """Adds a sound in `takes` versions, each with its own noise. `fields` go to the bank."""
        defaults = {"bus": "effects", "gain": 0.5, "pitch_variation": 0.06, "priority": 50,
                    "instances": 4, "range": 45}
        self.sounds[name] = (recipe, takes, defaults | fields)

    def sound(self, takes: int = 1, **fields: Any) -> Callable[[Recipe], Recipe]:
        """A decorator that adds a function's result under the function's name."""
        def register(recipe: Recipe) -> Recipe:
            self.add(recipe.__name__, recipe, takes, **fields)
            return recipe
        return register

    def cue(self, **fields: Any) -> Callable[[Recipe], Recipe]:
        """As `sound`, for a signal to the player: in tune, and seldom dropped."""
        return self.sound(**({"pitch_variation": 0, "priority": 85, "instances": 2} | fields))

    def loop(self, **fields: Any) -> Callable[[Recipe], Recipe]:
        """As `sound`, for a loop. The function gives three rounds of it, and the middle is kept."""
        def register(recipe: Recipe) -> Recipe:
            self.loops.add(recipe.__name__)
            return self.sound(**({"priority": 40} | fields))(recipe)
        return register

    def line(self, name: str, subtitle: str, spoken: str = "", priority: int = 90,
             **voice: Any) -> None:
        """Adds a voiced line. `spoken` respells it for the voice; `voice` goes to `robot`."""
        self.add(name, lambda: robot(spoken or subtitle, **voice), bus="voice", gain=1.0,
                 pitch_variation=0, priority=priority, instances=1, subtitle=subtitle)

    def write(self) -> None:
        folder = CONTENT / "sounds"
        rows = []
        written = set()
        for name, (recipe, takes, fields) in self.sounds.items():
            suffixes = [f"_{take + 1}" for take in range(takes)] if takes > 1 else [""]
            files = [f"{self.name}/{name}{suffix}.ogg" for suffix in suffixes]
            speech = fields["bus"] == "voice"
            target = SPEECH_LOUDNESS if speech else EFFECT_LOUDNESS
            quality = SPEECH_QUALITY if speech else EFFECT_QUALITY
            finish = finish_loop if name in self.loops else finish_effect
            for file in files:
                reseed(file)
                write_ogg(folder / file, finish(recipe(), target), quality)
                written.add(folder / file)
            entry = json.dumps({"files": files} | fields, ensure_ascii=False)
            rows.append(f"{json.dumps(name)}: {entry}")
        write_json(folder / f"{self.name}.json", "sounds", rows, "{}")
        for stale in set((folder / self.name).glob("*.ogg")) - written:
            stale.unlink()
