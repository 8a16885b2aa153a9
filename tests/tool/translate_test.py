"""swarf translate finds a game's words, swarf check what is missing, and cooking what is wrong."""

import json
import re
import unittest
from typing import Any

from fixtures import ToolCase

CODE = """const char *words[] = {SW_WORDS("Find the " "key"), "levels/cave",
    SW_PLURAL("{1} coin", "{1} coins") SW_WITH "%d", SW_WORDS_AS("chest", "Open")};
"""
HUD = {"elements": [{"use": "stat", "with": ["Gems", "{gems}"]},
                    {"text": "Lap {lap$i}", "repeat": 3},
                    {"text": "{n} bat", "plural": "{n} bats"}, {"text": "Paused"}]}
HEADER = """msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

"""
OWN = ["Find the key", "{1} coin", "Open", "Gems", "Lap {lap1}", "{n} bat", "Rusty \\\"sword\\\""]


class Project(ToolCase):
    def setUp(self) -> None:
        super().setUp()
        self.write("CMakeLists.txt", "swarf_cook(cave content)\n")
        self.write("main.c", CODE + 'const char *files[] = {"ui/hud.json", "items.json"};\n')
        self.write("content/ui/hud.json", json.dumps(HUD))
        self.write("content/items.json", json.dumps([{"title": 'Rusty "sword"', "icon": "sword"}]))
        self.po = self.folder / "content/languages/de.po"

    def ids(self, code: str = "de") -> list[str]:
        return re.findall(r'^msgid "(.+)"$', self.po.with_stem(code).read_text(), re.MULTILINE)

    def fill(self) -> None:
        lines = self.po.read_text().splitlines()
        for index, line in enumerate(lines):
            if line.startswith("msgid "):
                english = line.removeprefix('msgid "')
            elif line.startswith("msgstr") and english != '"':
                lines[index] = f'{line[:-1]}Ü {english}'
        self.po.write_text("\n".join(lines) + "\n")

    def problems(self) -> list[str]:
        return self.swarf("check", "content", status=1).stdout.splitlines()[:-1]

    def test_a_game_with_no_translations_passes(self) -> None:
        self.swarf("check", "content")
        self.assertIn("name a language", self.swarf("translate", "content", status=2).stderr)
        self.swarf("translate", "content", "../de", status=2)

    def test_the_project_is_not_taken_for_its_content(self) -> None:
        for command in (("translate", ".", "de"), ("check", ".")):
            self.assertIn("./content", self.swarf(*command, status=2).stderr)
        self.assertFalse((self.folder / "languages").exists())

    def test_a_new_file_has_what_the_engine_does_not_translate(self) -> None:
        self.swarf("translate", "content", "de", "RU")
        self.assertCountEqual(self.ids(), OWN)
        self.assertLess({*OWN, "Paused", "Quit"}, set(self.ids("ru")))
        self.assertIn("nplurals=3", self.po.with_stem("ru").read_text())

    def test_check_follows_the_work(self) -> None:
        self.swarf("translate", "content", "de")
        self.assertEqual(len(self.problems()), len(OWN))
        self.fill()
        self.swarf("check", "content")
        done = self.po.read_text()
        self.write("content/ui/hud.json", json.dumps(HUD).replace("{lap", "{round"))
        self.swarf("translate", "content")
        self.assertEqual(self.po.read_text(), done)

        self.write("main.c", (self.folder / "main.c").read_text().replace("the ", "the red "))
        [line] = self.problems()
        self.assertRegex(line, 'de.po: lacks "Find the red key", from main.c; `swarf translate ')
        self.swarf("translate", "content")
        [line] = self.problems()
        number = self.po.read_text().splitlines().index('msgid "Find the red key"') + 1
        self.assertIn(f'de.po:{number}: "Find the red key" is marked fuzzy', line)
        self.po.write_text(self.po.read_text().replace("#, fuzzy\n", "").replace("Ü Gems", "보석"))
        [line] = self.problems()
        self.assertIn('no font has the letters "보석"', line)

    def test_a_faulty_file_is_left_alone(self) -> None:
        self.write("content/languages/de.po", HEADER + 'msgid "Gems\nmsgstr "Juwelen"\n')
        before = self.po.read_bytes()
        self.assertRegex(self.swarf("translate", "content", status=1).stderr, r"de\.po:[67]")
        self.assertEqual(self.po.read_bytes(), before)


class Cooking(ToolCase):
    def cook(self, text: str | bytes, status: int = 0) -> Any:
        self.write("in/languages/de.po", text)
        result = self.swarf("cook", "in", "-o", "out", "--force", status=status)
        if status:
            return result.stderr
        catalog = json.loads((self.folder / "out/languages/de.po.catalog").read_text())
        return {message["id"]: message["forms"] for message in catalog["messages"]}

    def test_files_as_editors_save_them(self) -> None:
        text = HEADER + '# A note\nmsgid "{a} of "\n  "{b}"\nmsgstr "{b}\\tfür\\n{a} {{"\n'
        text += '#~ msgid "Old"\n#~ msgstr "Alt"\n'
        forms: list[str | bytes] = [
            text, "\ufeff" + text.replace("\n", "\r\n"), text.encode("utf-16"),
            text.encode("cp1252"), text[len(HEADER):], text.rstrip(),
            text.replace("UTF-8", "EUC-JP").encode("euc-jp")]
        for saved in forms:
            self.assertEqual(self.cook(saved), {"{a} of {b}": ["{2}\tfür\n{1} {{"]})

    def test_each_fault_has_its_line(self) -> None:
        plural = 'msgid "A cat"\nmsgid_plural "{n} cats"\nmsgstr[0] "Katze"\n'
        faults: list[tuple[str | bytes, str]] = [
            (HEADER + 'msgid "Best {a}"\nmsgstr "Rekord"\n', ":6: the translation lacks {a}"),
            (HEADER + 'msgid "{a}!"\nmsgstr "{a}{b}"\n', ":6: the translation has {b}"),
            (HEADER + 'msgid "a"\nmsgstr "\\001"\n', ":6: the translation has a control"),
            (HEADER + 'msgid "a"\nmsgstr "b"\nmsgid "a"\nmsgstr "c"\n', ":8: "),
            (HEADER + plural, ":6: the translation has 1 forms, but nplurals is 2"),
            (plural, ":1: a plural needs a header"),
            (HEADER.replace("n != 1", "n"), ":4: Plural-Forms picks form 2"),
            (HEADER.replace("n != 1", "1 / n"), ":4: the \"plural\""),
            (HEADER.replace("n != 1", "(" * 100000), ":4: the \"plural\""),
            (b"\xde\x12\x04\x95\0\0\0\0", ": is not text")]
        for text, said in faults:
            self.assertIn(f"de.po{said}", self.cook(text, status=1))


if __name__ == "__main__":
    unittest.main()
