"""swarf check finds what a modder gets wrong, and invents nothing."""

import json
import os
import re
import shutil
import subprocess
import unittest
from typing import Any

from fixtures import SOURCE, SWARF, Gltf, ToolCase, png

CONTENT = SOURCE / "content"


def level(**objects: dict[str, Any]) -> Gltf:
    model = Gltf()
    model.cube("Floor", scale=[20, 1, 20], translation=[0, -1, 0])
    for name, properties in objects.items():
        model.add("nodes", name=name, extras=properties)
    return model


class CheckCase(ToolCase):
    def copy(self, shipped: str, name: str = "") -> None:
        self.write("mod/" + (name or shipped), (CONTENT / shipped).read_bytes())

    def spoil(self, name: str, key: str) -> tuple[str, ...]:
        """Misspells the first value of a key, and returns what must be said of that."""
        own = self.folder / "mod" / name
        text = (own if own.exists() else CONTENT / name).read_text()
        found = re.search(rf'"{key}": \[?"([\w./]+)"', text)
        assert found, f"{name} has no {key}"
        right = found[1]
        self.write("mod/" + name, text[:found.start(1) + 2] + "q" + text[found.start(1) + 2:])
        line = text.count("\n", 0, found.start()) + 1
        return f"{name}:{line}: ", key, right[:2] + "q" + right[2:], right

    def expect(self, *problems: tuple[str, ...], folder: str = "mod", more: bool = False) -> None:
        """Each problem is the parts of one line. Without `more`, there may be no other lines."""
        lines = self.swarf("check", folder, status=int(bool(problems))).stdout.splitlines()[:-1]
        for parts in problems:
            self.assertTrue(any(all(part in line for part in parts) for line in lines),
                            f"{parts} is not in\n" + "\n".join(lines))
        self.assertTrue(more or len(lines) == len(problems), "\n".join(lines))


class Names(CheckCase):
    def test_what_tuning_names(self) -> None:
        keys = {
            "arena/player.json": ("model", "effect", "event", "cause"),
            "arena/weapons.json": ("icon",),
            "arena/upgrades.json": ("icon",),
            "arena/enemies.json": ("windup_event", "tick_event", "clip", "event"),
            "rush/tuning.json": ("music", "weather", "event"),
            "dungeon/hero.json": ("icon", "model"),
            "dungeon/foes.json": ("event", "clip"),
            "brawl/cast.json": ("event", "effect"),
            "breach/tuning.json": ("breaks",),
            "abilities/arena.json": ("effect", "wall_event"),
            "abilities/dungeon.json": ("cast_event",),
            "dialogue/dungeon.json": ("portrait", "voice"),
            "menus/arena.json": ("icon", "event", "gauge", "until", "parameter", "color"),
            "cues/breach.json": ("joint",),
            "ui/arena.json": ("event", "gauge"),
            "ui/breach.json": ("show",),
        }
        self.expect(*(self.spoil(name, key) for name in keys for key in keys[name]), more=True)
        for mode in ("arena", "rush", "dungeon", "brawl", "breach"):
            self.play(mode)

    def play(self, mode: str) -> str:
        """Returns the game's warnings."""
        return subprocess.run(
            [SWARF.with_name("scrapstorm"), mode, "--content", "mod", "--bot", "--headless",
             "--ticks", "60"], cwd=self.folder, check=True, capture_output=True, text=True,
            env={**os.environ, "XDG_CACHE_HOME": str(self.folder / ".cache")}).stderr

    def test_a_cue_for_an_event_that_never_comes(self) -> None:
        cues = (CONTENT / "cues/arena.json").read_text()
        self.write("mod/cues/arena.json", cues.replace('"spawn.melee"', '"spawn.mellee"')
                   .replace('"spawn.spider"', '"spawn.spidre"'))
        self.expect(("cues.spawn.mellee",), ("cues.spawn.spidre", '"spawn.spider"'))

    def test_a_theme_may_have_more_than_the_game_uses(self) -> None:
        theme = json.loads((CONTENT / "ui/theme.json").read_text())
        theme["popups"]["spare_banner"] = {"like": "banner"}
        self.write("mod/ui/theme.json", json.dumps(theme))
        self.expect()

    def test_repeated_names(self) -> None:
        lists = {"breach/tuning.json": "guns", "dungeon/hero.json": "loot",
                 "menus/arena.json": "variants", "rush/tuning.json": "places"}
        problems = []
        for name, key in lists.items():
            document = json.loads((CONTENT / name).read_text())
            items = document[key]
            problems.append((name, f"{key}[{len(items)}].name", items[0]["name"], "already"))
            items.append(items[0])
            self.write("mod/" + name, json.dumps(document))
        self.expect(*problems)
        self.assertIn("already in this list", self.play("breach"))


class Levels(CheckCase):
    def test_types_and_properties(self) -> None:
        self.write("mod/levels/mine.gltf", level(
            A={"type": "player_strat"}, B={"type": "enemy_spawn", "gaurd": "thug"},
            C={"type": "effect", "effect": "dungeon_flmae"}, D={"type": "teleporter_pad"},
            E={"colider": "box"}, F={"tpye": "exit"}, G={"type": "exit", "Loose": 1},
            Fine={"type": "Player_Start", "exporter_note": "made on a Tuesday"}))
        self.expect(('"A"', "player_strat", '"player_start"'), ('"B"', "gaurd", '"guard"'),
                    ('"C"', '"dungeon_flame"'), ('"D"', "teleporter_pad"),
                    ('"E"', "colider", '"collider"'), ('"F"', '"type"'), ('"G"', '"loose"'))

    def test_a_later_level_that_would_end_the_run(self) -> None:
        self.write("mod/levels/dungeon_3.gltf", level(A={"type": "pack", "pack": "nobody"}))
        self.expect(("dungeon_3", "nobody"))


class Movers(CheckCase):
    def test_their_properties_sounds_and_events(self) -> None:
        self.write("mod/levels/own.gltf", level(
            Good={"moves": "Lift", "travel": "0, 0, 2", "sound": "lift_motor", "event": "rumbles"},
            A={"moves": "slid"}, B={"moves": "swing", "when": "neer", "angel": 30},
            C={"moves": "slide", "travel": 2, "seconds": -1}, D={"moves": "animation"},
            E={"moves": "spin", "zone": "Goood", "sound": "rotr"}, F={"move": "crate"}))
        self.write("mod/cues/breach.json", '{"cues": {"rumbles": {"shake": 0.1}}}')
        self.expect(('"A"', '"slid"', '"slide"'), ('"B"', '"neer"', '"near"'),
                    ('"B"', '"angel"', '"angle"'), ('"C"', "travel must be three numbers"),
                    ('"C"', "seconds must be"), ('"D"', "nothing animates it"),
                    ('"E"', "zone", '"Good"'), ('"E"', '"rotr"', '"rotor"'), ('"F"', '"moves"'))


class Files(CheckCase):
    def test_what_nothing_reads(self) -> None:
        strays = {
            "arena/players.json": "arena/player.json",
            "arena/waves.json.txt": "arena/waves.json",
            "arena/weapons.jsn": "arena/weapons.json",
            "upgrades.json": "arena/upgrades.json",
            "content/rush/tuning.json": "rush/tuning.json",
            "cues/arenas.json": "cues/arena.json",
            "effects/explosoin.json": "effects/explosion.json",
            "music/bos.json": "music/boss.json",
            "ui/titel.json": "ui/title.json",
            "ui/logo.jpg": "ui/logo.png",
            "ui/icon/skull.png": "ui/icons/skull.png",
            "levels/areena.json": "levels/arena.json",
            "shaders/skye.glsl": "shaders/sky.glsl",
            "sounds/common/dash.wav": "sounds/common/dash.ogg",
            "models/mele.glb": "models/melee",
            "models/new/bomb.glb": "models/bomb",
            "player.glb": "models/player",
        }
        for name, right in strays.items():
            self.copy(right if "." in right else right + ".glb", name)
        self.write("mod/levels/arenna.gltf", level())
        self.write("mod/levels/yard.light.png", png(4, 4))
        self.copy("models/bomb.glb", "models/dragon.glb")
        self.expect(*((f"mod/{name}: nothing reads", f'"{strays[name]}"') for name in strays),
                    ("arenna.gltf", '"levels/arena"'), ("yard.light.png", "beside its model"),
                    ("dragon.glb: nothing reads",))

    def test_new_content_that_is_read(self) -> None:
        enemies = (CONTENT / "arena/enemies.json").read_text()
        self.write("mod/arena/enemies.json", enemies.replace("models/melee", "models/Big Orc"))
        self.copy("models/melee.glb", "models/big orc.GLB")
        self.copy("models/rush_gate.glb")
        self.copy("effects/fire.png")
        self.copy("ui/portraits/rivet.png")
        self.copy("sounds/common/dash.ogg")
        yard = level(Start={"type": "player_start"})
        yard.json["buffers"] = [{"uri": "cellar.bin", "byteLength": len(yard.data)}]
        yard.add("images", uri="../textures/stone.png")
        yard.add("materials", pbrMetallicRoughness={
            "baseColorTexture": {"index": yard.add("textures", source=0)}})
        corners = yard.accessor([(0, 0)] * 8)
        yard.primitive().update(material=0)
        yard.primitive()["attributes"].update(TEXCOORD_0=corners, TEXCOORD_1=corners)
        yard.json["buffers"][0]["byteLength"] = len(yard.data)
        self.write("mod/levels/cellar.gltf", yard)
        self.write("mod/levels/cellar.bin", yard.data)
        self.write("mod/levels/cellar.json", '{"sky": {"image": "levels/night.png"}}')
        self.write("mod/levels/dungeon_5.gltf", level())
        for name in ("textures/stone.png", "levels/cellar.light.png", "levels/night.png"):
            self.write("mod/" + name, png(12, 2))
        for name in ("README.md", "LICENSE", "models/melee.blend", "ui/logo.xcf", "notes.txt",
                     "arena/enemies.json.bak", ".old/arena/player.json"):
            self.write("mod/" + name, "for people")
        self.expect()


class Devices(CheckCase):
    def test_a_font_and_a_shader(self) -> None:
        self.write("mod/fonts/bold.ttf", "no font")
        self.write("mod/shaders/sky.glsl", '#include "fram.glsl"\n')
        self.expect(("fonts/bold.ttf", "not a TrueType"), ("sky.glsl:1", "shaders/frame.glsl"))

    def test_a_materials_shader_and_what_it_replaces(self) -> None:
        self.write("mod/materials/mud.json", '{"surface": "mud.glsl", "replaces": "armor"}')
        self.write("mod/mud.glsl", "void surface(inout Surface s) {\n s.colour = vec3(0.0); }\n")
        self.expect(("mud.glsl:2", "colour"), ("mud.json", '"armor"', '"armour"'), more=True)
        self.write("mod/materials/mud.json", '{"surface": "mud.glsl", "replaces": "Armour"}')
        self.write("mod/mud.glsl", "void surface(inout Surface s) { s.color = vec3(0.0); }\n")
        self.expect()

    def test_every_branch_of_every_shader_is_compiled(self) -> None:
        """A fault in a branch that no variant reaches would stay hidden until some late frame."""
        said = ""
        for stage in ("VERTEX", "FRAGMENT"):
            marks: list[str] = []
            for path in (CONTENT / "shaders").iterdir():
                lines = [f"#ifdef {stage}\n#error at{len(marks)}_\n#endif"]
                marks.append(path.name)
                for line in path.read_text().splitlines():
                    lines.append(line)
                    if re.match(r"\s*#\s*(if|el)", line):
                        lines.append(f"#ifdef {stage}\n#error at{len(marks)}_\n#endif")
                        marks.append(f"{path.name}: {line}")
                self.write("mod/shaders/" + path.name, "\n".join(lines) + "\n")
            said += self.swarf("check", "mod", status=1).stdout
        self.assertEqual([mark for i, mark in enumerate(marks) if f"at{i}_" not in said], [])


class Starter(CheckCase):
    def setUp(self) -> None:
        super().setUp()
        self.swarf("new", "mygame")
        self.content = self.folder / "mygame/content"

    def test_it_is_not_taken_for_a_mod_of_scrapstorm(self) -> None:
        self.expect(folder="mygame/content")
        self.expect(folder=str(SOURCE / "examples/content"))

    def test_its_code_says_what_is_read(self) -> None:
        models = self.content / "models"
        shutil.copy(models / "melee.glb", models / "wyvern.glb")
        shutil.copy(models / "melee.glb", models / "drake_2.glb")
        shutil.copy(models / "melee.glb", models / "dragon.glb")
        self.write("mygame/more.c", 'const char *a = "models/wyvern", *b = "models/drake_%d";')
        (self.content / "ui/hud.json").rename(self.content / "ui/huds.json")
        self.expect(("dragon.glb: nothing reads",), ("huds.json", '"ui/hud.json"'),
                    folder="mygame/content")


if __name__ == "__main__":
    unittest.main()
