"""Dungeon's voices. The words come from content/dialogue/dungeon.json."""
import json
from functools import partial
from typing import Any

from sound._bank import Bank, Recipe
from sound._master import CONTENT
from sound._parts import hiss
from sound._synth import Signal, after, fm, hold, mix, reverb, tremolo
from sound._voice import robot

VOICES: dict[str, dict[str, Any]] = {
    "narrator": {"pitch": 28, "speed": 160, "metal": 0.15, "speaker": "en-gb-x-rp+m3"},
    "rivet": {"pitch": 72, "speed": 178, "ring": 170, "metal": 0.3},
    "kettle": {"pitch": 62, "speed": 172, "ring": 110, "metal": 0.2, "speaker": "en-gb+f3"},
    "foreman": {"pitch": 4, "speed": 160, "ring": 38, "metal": 0.6},
}


def whistle() -> Signal:
    words = robot("Oh my. Oh my! I think I am going to", **VOICES["kettle"])
    note = hold(tremolo(fm((900, 1700, 1850, 1870), 2, 1.5, 0.3), 9, 0.25), 0.3, 0.4)
    return mix(words, after(2.5, reverb(mix(note * 0.4, hiss(2) * 0.15), 0.8, 0.3)))


def main() -> None:
    bank = Bank("dungeon_story")
    script = json.loads((CONTENT / "dialogue" / "dungeon.json").read_text(encoding="utf-8"))
    for line in (line for scene in script["scenes"].values() for line in scene["lines"]):
        speech: Recipe = partial(robot, line["text"], **VOICES[line["speaker"]])
        # The words are on the screen already, so these have no subtitles.
        bank.add(line["voice"], whistle if line["voice"] == "whistle" else speech, bus="voice",
                 gain=1.0, pitch_variation=0, priority=95, instances=1)
    bank.write()


if __name__ == "__main__":
    main()
