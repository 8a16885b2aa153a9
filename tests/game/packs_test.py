"""The web export's packs: each mode finds all that it needs with only its own, and the base."""

import gzip
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from importlib import import_module
from pathlib import Path
from typing import Any

SOURCE = Path(os.environ["TEST_SOURCE"])
BUILD = Path(os.environ["TEST_BUILD"])
COOKED = BUILD / "share/scrapstorm"

sys.path.insert(0, str(SOURCE / "export"))
packs = import_module("web.packs")

# Each level, and each start that brings in other things.
RUNS = {
    "arena": ["--start 5", "--horde 100"],
    "rush": [f"--start {stage}" for stage in (1, 2, 3)],
    "dungeon": [f"--start {stage}" for stage in (1, 2, 3, 4)],
    "brawl": [f"--start {stage}" for stage in (1, 2, 3)],
    "breach": [f"--start {stage}" for stage in (1, 2, 3)],
}


def unpack(place: Path, pack: str) -> dict[str, bytes]:
    """Reads a pack as packs.js does."""
    parts = json.loads((place / "packs.json").read_text())[pack]
    stream = gzip.decompress(b"".join((place / part["file"]).read_bytes() for part in parts))
    listing, rest = stream.split(b"\n", 1)
    files, at = {}, 0
    for path, size in json.loads(listing):
        files[path] = rest[at:at + size]
        at += size
    return files


class Scratch(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.place = self.folder / "packed"


class Scrapstorm(Scratch):
    def install(self, *names: str) -> None:
        for name in names:
            for path, data in unpack(self.place, name).items():
                file = self.folder / path.lstrip("/")
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)

    def complaints(self, *arguments: Any) -> str:
        """Returns what the game misses in a short run. Mesa is told to draw nothing."""
        environment = {**os.environ, "GALLIUM_NOOP": "1", "XDG_DATA_HOME": str(self.folder),
                       "XDG_CONFIG_HOME": str(self.folder), "XDG_CACHE_HOME": str(self.folder),
                       "MESA_SHADER_CACHE_DIR": str(BUILD / "shader-cache"),
                       # Mesa frees nothing in that mode.
                       "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"}
        ended = subprocess.run([self.folder / "scrapstorm", *arguments, "--ticks", "30", "--size",
                                "160x90", "--quality", "low", "--screenshot", "shot.png"],
                               cwd=self.folder, env=environment, text=True, capture_output=True)
        return ended.stderr if ended.returncode == 0 else f"failed: {ended.stderr}"

    def test_the_title_and_each_stage_and_replay_need_no_other_pack(self) -> None:
        packs.files(self.place, {}, COOKED, "scrapstorm")
        shutil.copy(BUILD / "bin/scrapstorm", self.folder)
        self.install("base")
        self.assertEqual(self.complaints(), "")
        self.assertIn("music/arena", self.complaints("arena"))
        for mode, runs in RUNS.items():
            self.install("base", f"mode-{mode}")
            for number, run in enumerate(runs):
                replay = f"{mode}{number}.replay"
                with self.subTest(f"{mode} {run}"):
                    self.assertEqual(
                        self.complaints(mode, "--bot", "--record", replay, *run.split()), "")
            with self.subTest(replay):
                self.assertEqual(self.complaints("replay", replay), "")

    def test_no_code_or_document_names_what_only_others_fetch(self) -> None:
        """This covers what a short run does not reach, such as a boss's music."""
        content = {str(path.relative_to(COOKED)): path for path in COOKED.rglob("[!.]*")
                   if path.is_file() and ".stamps" not in path.parts}
        divided = {name: pack for name, pack in packs.divide(content).items()
                   if not name.startswith("file-")}
        self.assertEqual(set(divided), {"base", *(f"mode-{path.name}" for path in
                                                  (SOURCE / "game/modes").iterdir())})
        self.assertEqual(len(divided), 1 + len(RUNS))
        sources = [*(SOURCE / "game").rglob("*.[ch]"), *(SOURCE / "content").rglob("*.json")]
        sources.remove(SOURCE / "content/packs.json")
        for source in sources:
            place = str(source.relative_to(SOURCE))
            # The menus show every mode's entry before any of them has come.
            owners = [mode for mode in RUNS if f"/{mode}" in place and "/menus/" not in place]
            present = divided["base"].union(*(divided[f"mode-{mode}"] for mode in owners))
            absent = {name.rsplit(".", 1)[0] for name in content.keys() - present}
            self.assertEqual(absent & names_in(source.read_text()), set(), place)


def names_in(text: str) -> set[str]:
    names = set(re.findall(r'"(\w+/[\w/]+)[".]', text))
    for line in re.findall(r'>music = .*|"music": ".*?"', text):
        for piece in re.findall(r'"(\w+)"', line.replace('"music"', "")):
            layers = (SOURCE / f"content/music/{piece}.json").read_text()
            names.update(f"music/{layer}" for layer in re.findall(r'"(\w+)\.ogg"', layers))
    return names


class AnyGame(Scratch):
    def pack(self, files: dict[str, bytes]) -> dict[str, list[str]]:
        shutil.rmtree(self.folder / "cooked", ignore_errors=True)
        for name, data in files.items():
            (self.folder / "cooked" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / "cooked" / name).write_bytes(data)
        packs.files(self.place, {}, self.folder / "cooked", "game")
        index = json.loads((self.place / "packs.json").read_text())
        return {name: [part["file"] for part in parts] for name, parts in index.items()}

    def test_one_that_says_nothing_has_one_pack_in_files_that_hosts_accept(self) -> None:
        files = {"music/Ελένη's song.ogg": random.Random(1).randbytes(26_000_000), "a\nb": b"\n"}
        self.assertEqual(set(self.pack(files)), {"program", "base"})
        self.assertLess(max(path.stat().st_size for path in self.place.rglob("*")), 25_000_000)
        self.assertTrue(unpack(self.place, "base")
                        == {f"/share/game/{name}": data for name, data in files.items()})

    def test_a_translation_or_a_fallback_font_comes_by_itself(self) -> None:
        late = {"languages/pt_BR.po.catalog": b"1", "fonts/fallback/Han.otf": b"2"}
        self.pack({**late, "fonts/regular.ttf": b"3"})
        self.assertEqual(b"".join(unpack(self.place, "base").values()), b"3")
        self.assertEqual(unpack(self.place, "file-languages/pt_br.po"),
                         {"/share/game/languages/pt_BR.po.catalog": b"1"})
        self.assertEqual(list(unpack(self.place, "file-fonts/fallback/han.otf").values()), [b"2"])

    def test_a_change_renames_only_the_pack_that_holds_it(self) -> None:
        plan = '\ufeff{"modes": {"Cave": "LEVELS/cave*"},\r\n"base": ["levels/cave_door"]}'
        files = {"packs.json": plan.encode(), "levels/cave.model": b"1", "levels/cave.json": b"{}",
                 "levels/cave_door.model": b"2"}
        before = self.pack(files)
        self.assertEqual(unpack(self.place, "mode-cave"), {"/share/game/levels/cave.model": b"1"})
        self.assertEqual(unpack(self.place, "base")["/share/game/levels/cave.model"], b"")
        after = self.pack({**files, "levels/cave.model": b"3"})
        self.assertEqual([name for name in before if before[name] != after[name]], ["mode-cave"])

    def test_a_bad_plan_is_named(self) -> None:
        for plan, words in {
            '{"modes": {"cave": ["levels/cove*"]}}': 'modes.cave: "levels/cove*" matches nothing',
            '{"modes": {"cave": [1]}}': "modes.cave: must be a list of names",
            '{"modes": {"cave": [], "cave": []}}': '"cave" is given twice',
            '{"modes": []}': "must be an object", '{"mode": {}}': '"mode" is no key',
            '{"version": 2}': "has version 2", "{\n,": "line 2",
        }.items():
            with self.assertRaisesRegex(packs.Failure, f"^packs.json: .*{re.escape(words)}"):
                self.pack({"packs.json": plan.encode()})


if __name__ == "__main__":
    unittest.main()
