"""Cooking WAV, FLAC and MP3. What they then sound like is in view/loops_test.c."""

import math
import struct
import unittest

from fixtures import SOURCE, ToolCase

FIXTURES = SOURCE / "tests/fixtures/sounds"
FLOAT = 3


def wav(samples: bytes, rate: int = 44100, bits: int = 16, channels: int = 1,
        kind: int = 1) -> bytes:
    frame = channels * bits // 8
    return struct.pack("<4sI8sIHHIIHH4sI", b"RIFF", 36 + len(samples), b"WAVEfmt ", 16, kind,
                       channels, rate, rate * frame, frame, bits, b"data", len(samples)) + samples


def frames(ogg: bytes) -> int:
    return int(struct.unpack_from("<q", ogg, ogg.rindex(b"OggS") + 6)[0])


class Sounds(ToolCase):
    def cooked(self, name: str) -> bytes:
        return (self.folder / "out" / name).read_bytes()

    def test_each_keeps_its_length_and_cooks_to_the_same_bytes_again(self) -> None:
        lengths = {"music/a.mp3": 11025, "music/a.flac": 11025, "sounds/Café.WAV": 44100,
                   "sounds/one.wav": 1, "sounds/eight.wav": 441}
        self.write("in/music/a.mp3", (FIXTURES / "1200.mp3").read_bytes())
        self.write("in/music/a.flac", (FIXTURES / "1200.flac").read_bytes())
        self.write("in/sounds/Café.WAV", wav(bytes(range(250)) * 16, 4000, 8))
        self.write("in/sounds/one.wav", wav(bytes(2), 96000))
        self.write("in/sounds/eight.wav", wav(bytes(480 * 8 * 4), 48000, 32, 8))
        self.swarf("cook", "in", "-o", "out")
        self.swarf("cook", "in", "-o", "again")
        for name, length in lengths.items():
            self.assertEqual(frames(self.cooked(name + ".ogg")), length, name)
            self.assertEqual(self.cooked(name + ".ogg"), self.cooked(f"../again/{name}.ogg"))

    def test_only_those_of_the_audio_are_cooked_and_an_ogg_beside_one_stays(self) -> None:
        self.write("in/data/raw.wav", b"the game's own")
        self.write("in/sounds/hit.wav", wav(bytes(200)))
        self.write("in/sounds/hit.ogg", b"as it is")
        self.assertIn("1 cooked, 2 copied", self.swarf("cook", "in", "-o", "out").stdout)
        self.assertEqual(self.cooked("data/raw.wav"), b"the game's own")
        self.assertEqual(self.cooked("sounds/hit.ogg"), b"as it is")

    def test_what_is_wrong_or_changed_is_said(self) -> None:
        flac = (FIXTURES / "1200.flac").read_bytes()
        for contents, status, words in (
                (b"", 1, "is empty"),
                (b"<html>Not found</html>", 1, "is not a readable WAV, FLAC or MP3 file"),
                (wav(b""), 1, "holds no sound"),
                (flac[:-300], 1, "damaged or cut short"),
                (wav(bytes(601 * 200), 200, 8), 1, "limit of 600 seconds"),
                (wav(struct.pack("<f", math.nan), bits=32, kind=FLOAT), 1, "no number"),
                (wav(bytes(8820))[:-4410], 0, "ends at 0.05 seconds"),
                (wav(struct.pack("<f", 2), bits=32, kind=FLOAT), 0, "turned down by 6.0 dB")):
            path = self.write("sound.wav", contents)
            said = self.swarf("cook", path, "-o", "out", "--force", status=status).stderr
            self.assertRegex(said, f"sound.wav: .*{words}")

    def test_check_reads_sources_and_what_they_cook_to(self) -> None:
        self.write("mod/sounds/own.json", '{"sounds": {"own": {"files": "own.wav"}}}')
        self.write("mod/sounds/own.wav", wav(bytes(2000)))
        self.swarf("check", "mod")
        self.swarf("cook", "mod", "-o", "out")
        self.swarf("check", "out")
        self.write("mod/sounds/own.wav", b"RIFF")
        self.assertRegex(self.swarf("check", "mod", status=1).stdout,
                         'own.json: sound "own": .*own.wav: is not a readable')


if __name__ == "__main__":
    unittest.main()
