"""A step sequencer that writes a piece as three looping stereo stems.

A bar has sixteen steps. Whatever is written repeats to the end of the piece, or of `bars`.

- Chords: "Em C G D7", one a bar.
- Melody: "E5:4 G5:2 A5 -:8 | ...". A length in steps holds until the next; "-" is a rest.
- Figure: "0.01~.2.". A digit picks a note of the bar's chord, counting up from the root through
  the octaves; "x" is the whole chord, "~" holds, "." rests.
- Beat: "x..o". "x" is a stroke and "o" a soft one.
"""
import json
import re
from itertools import cycle
from typing import Callable, Iterator, Optional

import numpy as np

from sound._master import CONTENT, at_loudness, limit, loudness, write_json, write_ogg
from sound._synth import RATE, Signal, chance, hertz, reseed, room, samples

Instrument = Callable[[float, float], Signal]
Note = tuple[int, Signal]  # The step where it starts, and its sound.

STEPS = 16
MUSIC_LOUDNESS = -16.0
QUALITY = 0.0
GATE = 0.92
LEVEL_WINDOW = 2.0
# The intensities between which each stem fades in.
STEMS = {"bed": (0.0, 0.0), "drive": (0.15, 0.45), "peak": (0.55, 0.85)}
CHORDS = {"": (0, 4, 7), "m": (0, 3, 7), "7": (0, 4, 7, 10), "m7": (0, 3, 7, 10),
          "maj7": (0, 4, 7, 11), "dim": (0, 3, 6), "5": (0, 7, 12)}
HIGHEST_ROOT = 9  # Roots above A drop an octave, which keeps a progression in one register.


def _split_note(text: str) -> tuple[int, str]:
    """The semitones above C of the note name that starts `text`, and the rest of the text."""
    accidental = {"#": 1, "b": -1}.get(text[1:2], 0)
    return "C.D.EF.G.A.B".index(text[0]) + accidental, text[1 + abs(accidental):]


def _read_melody(text: str) -> list[list[tuple[int, int, int]]]:
    """For each bar, its notes as (step, MIDI note, steps)."""
    bars = []
    length = 4
    for written in text.split("|"):
        step = 0
        notes = []
        for token in written.split():
            name, _, steps = token.partition(":")
            length = int(steps or length)
            if name != "-":
                semitone, octave = _split_note(name)
                notes.append((step, 12 * (int(octave) + 1) + semitone, length))
            step += length
        if step != STEPS:
            raise ValueError(f"the bar '{written.strip()}' has {step} steps, not {STEPS}")
        bars.append(notes)
    return bars


class Song:
    """A part's `level` is its loudness in decibels, relative to the other parts."""

    def __init__(self, name: str, tempo: float, chords: str, swing: float = 0,
                 hall: float = 1.6) -> None:
        reseed(name)
        self.name = name
        self.step = 60 / tempo / 4
        self.swing = swing
        self.hall = hall
        self.chords = [_split_note(chord) for chord in chords.split()]
        self.length = samples(len(self.chords) * STEPS * self.step)
        self.dry = {stem: np.zeros((2, self.length)) for stem in STEMS}
        self.send = {stem: np.zeros(self.length) for stem in STEMS}
        self.played: dict[tuple[Instrument, int, int], Signal] = {}

    def melody(self, stem: str, instrument: Instrument, text: str, level: float, octave: int = 0,
               **effects: float) -> None:
        bars = zip(range(len(self.chords)), cycle(_read_melody(text)))
        notes = [(bar * STEPS + step, self._play(instrument, note + 12 * octave, steps))
                 for bar, written in bars for step, note, steps in written]
        self._place(stem, notes, level, **effects)

    def figure(self, stem: str, instrument: Instrument, pattern: str, level: float, octave: int,
               bars: Optional[range] = None, **effects: float) -> None:
        notes = []
        for step, symbol, steps in self._strokes(pattern, bars):
            root, quality = self.chords[step // STEPS]
            root += 12 * (octave + (root <= HIGHEST_ROOT))
            shape = CHORDS[quality]
            for index in range(len(shape)) if symbol == "x" else [int(symbol)]:
                note = root + shape[index % len(shape)] + 12 * (index // len(shape))
                notes.append((step, self._play(instrument, note, steps)))
        self._place(stem, notes, level, **effects)

    def beat(self, stem: str, drum: Callable[[], Signal], pattern: str, level: float,
             bars: Optional[range] = None, wet: float = 0.06, **effects: float) -> None:
        sound = drum()
        notes = [(step, sound * (1 if symbol == "x" else 0.42) * chance(0.9, 1))
                 for step, symbol, _ in self._strokes(pattern, bars)]
        self._place(stem, notes, level, wet=wet, **effects)

    def write(self) -> None:
        hall = np.fft.rfft([room(self.hall), room(self.hall)], self.length)
        # A circular convolution: the end's reverberation rings on over the start of the loop.
        stems = {stem: dry + np.fft.irfft(np.fft.rfft(self.send[stem]) * hall, self.length)
                 for stem, dry in self.dry.items()}
        gain = 10 ** ((MUSIC_LOUDNESS - loudness(np.sum(list(stems.values()), axis=0))) / 20)
        rows = []
        for stem, (start, end) in STEMS.items():
            file = f"{self.name}_{stem}.ogg"
            write_ogg(CONTENT / "music" / file, limit(stems[stem] * gain), QUALITY)
            rows.append(json.dumps({"file": file, "from": start, "full": end}))
        write_json(CONTENT / "music" / f"{self.name}.json", "stems", rows, "[]")

    def _play(self, instrument: Instrument, note: int, steps: int) -> Signal:
        key = (instrument, note, steps)
        if key not in self.played:
            self.played[key] = instrument(hertz(note), steps * self.step * GATE)
        return self.played[key]

    def _strokes(self, pattern: str, bars: Optional[range]) -> Iterator[tuple[int, str, int]]:
        """Each (step, symbol, steps) of a pattern repeated over the piece."""
        pattern = pattern.replace(" ", "")
        total = len(self.chords) * STEPS
        for match in re.finditer(r"[^.~]~*", (pattern * total)[:total]):
            if bars is None or match.start() // STEPS in bars:
                yield match.start(), match[0][0], len(match[0])

    def _place(self, stem: str, notes: list[Note], level: float, pan: float = 0, wet: float = 0.2,
               delay: float = 0, pump: float = 0) -> None:
        """Mixes a part in. `delay` echoes from side to side; `pump` dips it on every beat."""
        track = np.zeros(2 * self.length)
        for step, sound in notes:
            start = samples((step + self.swing * (step % 2)) * self.step)
            track[start:start + len(sound)] += sound
        track = track[:self.length] + track[self.length:]
        if pump:
            beat = np.arange(self.length) / (RATE * 4 * self.step) % 1
            track *= 1 - pump * np.interp(beat, [0, 0.15, 0.6, 0.97, 1], [1, 0.85, 0, 0, 1])
        track = at_loudness(track, level, LEVEL_WINDOW)
        self.send[stem] += track * wet
        self.dry[stem] += np.outer(np.sqrt([1 - pan, 1 + pan]), track)
        for repeat in range(1, 5 if delay else 1):
            late = np.roll(track, samples(3 * self.step * repeat))
            self.dry[stem][repeat % 2] += late * delay * 0.55 ** (repeat - 1)
