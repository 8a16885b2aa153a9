"""What `swarf export` refuses, and how it keeps its cache and its folder. Nothing is compiled:
scripts/check-exports does that."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

SOURCE = Path(os.environ["TEST_SOURCE"])
sys.path.insert(0, str(SOURCE / "export"))

import cache  # noqa: E402
import folder  # noqa: E402
import toolchains  # noqa: E402


def tree(top: Path) -> dict[str, str]:
    return {name: path.read_text() for name, path in folder.below(top, "").items()}


def note_making(place: Path) -> None:
    with open(place.parent / "makings", "a") as log:
        log.write("x")
    subprocess.run(["sleep", "0.1"], check=True)
    (place / "whole").touch()


def use_cached(_: int) -> bool:
    return (cache.once("thing", 1, note_making) / "whole").exists()


class Export(unittest.TestCase):
    def setUp(self) -> None:
        self.top = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch.dict(os.environ, SWARF_EXPORT_CACHE=str(self.top / "cache")))
        self.out = self.top / "out"

    def deliver(self, **texts: str) -> None:
        folder.deliver({name: cache.write(self.top / "made" / text, text)
                        for name, text in texts.items()}, self.out)

    def test_what_is_wrong_is_said_before_anything_is_fetched(self) -> None:
        cache.write(self.top / "used/letter.txt", "mine")
        cases: list[tuple[int, str, list[str]]] = [
            (2, "expected web", []),
            (2, "not 'mac'", ["mac", "-o", "out"]),
            (2, "-o DIR", ["web"]),
            (2, "--node goes with web", ["linux", "--node", "-o", "out"]),
            (1, "nowhere: there is no such folder", ["web", "nowhere", "-o", "out"]),
            (1, "has no CMakeLists.txt", ["web", "used", "-o", "out"]),
            (1, "used: holds files", ["web", str(SOURCE), "-o", "used"]),
            (1, "letter.txt: is not a folder", ["web", str(SOURCE), "-o", "used/letter.txt"]),
        ]
        for status, message, arguments in cases:
            ended = subprocess.run([f"{os.environ['TEST_BUILD']}/bin/swarf", "export", *arguments],
                                   cwd=self.top, capture_output=True, text=True)
            self.assertEqual(ended.returncode, status, ended.stderr)
            self.assertIn(message, ended.stderr)
        self.assertEqual(tree(self.top), {"used/letter.txt": "mine"})

    def test_a_missing_micromamba_is_named(self) -> None:
        with mock.patch.dict(os.environ, PATH=""):
            self.assertRaisesRegex(cache.Failure, "micromamba", toolchains.web)

    def test_only_an_exports_own_files_are_replaced(self) -> None:
        self.deliver(**{"a": "one", "deep/down/b": "two"})
        cache.write(self.out / "mine", "kept")
        self.deliver(a="three")
        self.assertEqual(tree(self.out), {"a": "three", "mine": "kept"})
        self.assertFalse((self.out / "deep").exists())
        self.assertRaisesRegex(cache.Failure, "in the way", self.deliver, mine="four")
        self.assertEqual(tree(self.out), {"a": "three", "mine": "kept"})

    def test_a_damaged_list_removes_nothing(self) -> None:
        neighbour = cache.write(self.top / "neighbour", "kept")
        for text in ["{", "[]", '{"files": [1]}', '{"files": ["../neighbour"]}']:
            cache.write(self.out / folder.LIST, text)
            self.assertRaisesRegex(cache.Failure, "damaged", self.deliver, a="one")
        self.assertTrue(neighbour.exists())

    def test_what_was_left_half_made_is_made_again(self) -> None:
        def stop_halfway(place: Path) -> None:
            (place / "half").touch()
            raise KeyboardInterrupt

        self.assertRaises(KeyboardInterrupt, cache.once, "thing", 1, stop_halfway)
        self.assertEqual(list(tree(cache.once("thing", 1, note_making))), ["whole"])

    def test_exports_at_once_make_a_thing_once(self) -> None:
        with multiprocessing.Pool(4) as pool:
            self.assertTrue(all(pool.map(use_cached, range(4))))
        self.assertEqual((cache.root() / "makings").read_text(), "x")


if __name__ == "__main__":
    unittest.main()
