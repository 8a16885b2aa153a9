"""Builds a Breach level from a plan: rectangular rooms that touch, and gaps in their walls."""

from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Hashable, Iterator, Sequence

import bpy
from mathutils import Matrix, Vector

from kit.finish import Finish
from kit.level import Level, pose
from kit.level_paint import Paint
from kit.level_shapes import Point
from levels import _neon as neon
from levels._neon import AMBER, CYAN, GREEN, IRON, MAGENTA, STEEL, Piece

SKIN = 0.15  # each room's half of a wall
DADO = 1.05
BAY = 3.0
DOOR = (1.7, 2.5)
LIFT = 3.0  # the width of models/breach_lift
LOOK = {
    "sun": {"direction": [0.3, 0.8, -0.4], "color": "#8f9cff", "strength": 0},
    "ambient": {"sky": "#6a62b0", "ground": "#40305a", "strength": 0.6},
    "sky": {"top": "#070618", "horizon": "#5a1a5e", "bottom": "#120a24",
            "image": "levels/breach_sky.png"},
    "fog": {"color": "#1c0f33", "start": 8, "end": 70},
    "rim": {"color": "#bfe8ff", "strength": 1.3},
    "exposure": 1.3,
    "bloom": 1.1,
}
WET = Finish(0.07, 0)
TILES = Paint("#6d6c88", "checker", tile=3, finish=WET, texels=1.5)
SLABS = Paint("#4e5068", "flagstones", tile=3, finish=WET, texels=1.5)
PLATES = Paint("#666d8a", "treads", finish=Finish(0.1, 0.5), texels=1.5)
BOARDS = Paint("#7a5a68", "planks", tile=2.5, finish=WET, texels=1.5)
BRICK = Paint("#7a6274", "bricks", tile=1.6)
PLASTER = Paint("#85809f", "concrete")
GLAZE = Paint("#7f93a6", "tiles", tile=1.4)
PANELS = Paint("#35314f", "ribs", tile=1.5)
CEILING = Paint("#34324a", "tiles", tile=4, texels=0.4)
HAZARD = Paint("#f2b422", "hazard", tile=0.9)


@dataclass
class Room:
    """`box` is west, north, east and south: x and z, from least to most."""

    box: tuple[float, float, float, float]
    y: float
    height: float
    floor: Paint
    wall: Paint
    colour: str
    pieces: Sequence[Piece] = ()
    roofed: bool = True

    def other_colour(self) -> str:
        return MAGENTA if self.colour == CYAN else CYAN


@dataclass
class Gap:
    at: Point  # the middle of its foot
    size: tuple[float, float] = DOOR
    kind: str = "door"  # or "arch", "window", "exit"


def window(at: Point, width: float = 4) -> Gap:
    return Gap((at[0], at[1] + DADO, at[2]), (width, 1.7), "window")


class Tenement(Level):
    def __init__(self, name: str, rooms: Sequence[Room], gaps: Sequence[Gap]) -> None:
        super().__init__(name, ground=None)
        self.rooms = rooms
        self.parent: bpy.types.Object | None = None
        self.cuts: list[float] = []
        self.framed: list[Gap] = []
        for room in rooms:
            self.build_room(room, gaps)

    def chunk_of(self, point: Vector) -> Hashable:
        """A chunk reflects one probe, so each room is a chunk."""
        def distance(room: Room) -> float:
            west, north, east, south = room.box
            return float(max(west - point.x, point.x - east, north - point.z, point.z - south))
        return min(self.rooms, key=distance).box

    def stand(self, name: str, data: bpy.types.ID | None, frame: Matrix,
              properties: dict[str, Any]) -> bpy.types.Object:
        item = super().stand(name, data, frame, properties)
        if self.parent and "collider" in properties:
            world = item.matrix_world.copy()
            item.parent = self.parent
            item.matrix_basis = self.parent.matrix_world.inverted() @ world
        return item

    @contextmanager
    def group(self, name: str, at: Point, yaw: float = 0) -> Iterator[None]:
        """A place whose colliders are nested below an empty object, to be moved together."""
        outer = self.parent
        with self.place(at, yaw):
            self.parent = self.stand(name, None, pose(), {})
            yield
        self.parent = outer

    def build_room(self, room: Room, gaps: Sequence[Gap]) -> None:
        west, north, east, south = room.box
        width, depth = east - west, south - north
        middle = Vector(((west + east) / 2, room.y, (north + south) / 2))
        with self.group("room", middle):
            self.panel((0, 0, depth / 2), width, depth, room.floor, pitch=-90)
            self.collider((0, -0.5, 0), (width, 0.5, depth))
            self.build_roof(room, width, depth)
        probe = self.stand("probe", None, pose(middle + Vector((0, room.height / 2, 0))),
                           {"type": "probe", "room": 1})
        probe.scale = (width / 2, depth / 2, room.height / 2)
        for yaw, length, reach in ((0, width, depth), (180, width, depth), (90, depth, width),
                                   (270, depth, width)):
            foot = pose(middle, yaw) @ Vector((0, 0, SKIN - reach / 2))
            with self.group("wall", foot, yaw):
                found = [(self.matrix.inverted() @ Vector(gap.at), gap) for gap in gaps]
                own = [(at, gap) for at, gap in found if abs(at.z + SKIN) < 0.01
                       and abs(at.x) < length / 2 and -0.01 < at.y < room.height]
                self.build_wall(room, length, sorted(own, key=lambda pair: pair[0].x))
                self.dress_wall(room, length, own, room.colour if yaw % 180 else
                                room.other_colour())

    def build_roof(self, room: Room, width: float, depth: float) -> None:
        if not room.roofed:
            self.collider((0, room.height + 4, 0), (width, 0.5, depth), fence=1)
            self.lamp((0, 4.5, 0), "#8f8cff", 2.2)
            return
        self.panel((0, room.height, -depth / 2), width, depth, CEILING, pitch=90)
        self.collider((0, room.height, 0), (width, 0.5, depth))
        long, short = max(width, depth), min(width, depth)
        count = max(1, round(long / 5))
        with self.place(yaw=0 if depth >= width else 90):
            for index in range(count):
                z = long * ((index + 0.5) / count - 0.5)
                self.box((0, room.height - 0.25, z + 1), (short, 0.25, 0.3), IRON)
                self.box((0, room.height - 0.1, z), (1.9, 0.1, 0.3), IRON)
                colour = room.other_colour() if index % 2 else room.colour
                neon.tube(self, (-0.85, room.height - 0.14, z), (0.85, room.height - 0.14, z),
                          colour, 0.06)
                self.lamp((0, room.height - 0.4, z), colour, room.height * 0.85,
                          towards=(0, 0, z), cone=125)
            self.pipe([(short / 2 - 0.7, room.height - 0.4, end * long / 2) for end in (-1, 1)],
                      0.12, STEEL.but(smooth=True))

    def wall_piece(self, room: Room, left: float, right: float, low: float, high: float) -> None:
        """Is cut at the heights of its wall's gaps: light has seams where edges do not match."""
        if right - left < 0.01 or high - low < 0.01:
            return
        x, width = (left + right) / 2, right - left
        self.collider((x, low, -SKIN / 2), (width, high - low, SKIN))
        if low == 0:
            low = min(DADO, high)
            self.panel((x, 0, 0), width, low, PANELS)
            self.box((x, low - 0.06, 0), (width, 0.07, 0.08), STEEL)
        heights = [low, *(y for y in self.cuts if low + 0.01 < y < high - 0.01), high]
        for bottom, top in zip(heights, heights[1:]):
            if top > bottom:
                self.panel((x, bottom, 0), width, top - bottom, room.wall)

    def build_wall(self, room: Room, length: float, gaps: Sequence[tuple[Vector, Gap]]) -> None:
        reached = -length / 2
        self.cuts = sorted({round(at.y + rise, 3) for at, gap in gaps for rise in (0, gap.size[1])})
        for at, gap in gaps:
            left, right = at.x - gap.size[0] / 2, at.x + gap.size[0] / 2
            self.wall_piece(room, reached, left, 0, room.height)
            self.wall_piece(room, left, right, 0, round(at.y, 3))
            self.wall_piece(room, left, right, at.y + gap.size[1], room.height)
            with self.place((at.x, at.y, 0)):
                self.frame_gap(gap)
            reached = right
        self.wall_piece(room, reached, length / 2, 0, room.height)
        if not room.roofed:
            self.crown_wall(room, length, [(at, gap) for at, gap in gaps
                                           if gap.size[1] > room.height])

    def crown_wall(self, room: Room, length: float, gaps: Sequence[tuple[Vector, Gap]]) -> None:
        """Puts a coping and an unseen fence on a wall under the sky, between its doors."""
        ends = [-length / 2, *(at.x + side * gap.size[0] / 2 for at, gap in gaps
                               for side in (-1, 1)), length / 2]
        for left, right in zip(ends[::2], ends[1::2]):
            x = (left + right) / 2
            self.collider((x, room.height, -SKIN / 2), (right - left, 4, SKIN), fence=1)
            self.box((x, room.height, -SKIN / 2), (right - left, 0.12, 0.3), STEEL)

    def frame_gap(self, gap: Gap) -> None:
        width, height = gap.size
        if gap.kind in ("door", "exit"):
            colour = GREEN if gap.kind == "exit" else AMBER
            corners = [(x * (width / 2 + 0.2), y * (height + 0.2), 0.05)
                       for x, y in ((-1, 0), (-1, 1), (1, 1), (1, 0))]
            for start, end in zip(corners, corners[1:]):
                neon.tube(self, start, end, colour, 0.03)
            self.lamp((0, height - 0.1, 0.9), colour, 0.85)
        if gap in self.framed:
            return
        self.framed.append(gap)
        for side in (-1, 1):
            self.box((side * (width / 2 + 0.05), 0, -SKIN), (0.16, height, 0.42), IRON)
        self.box((0, height - 0.03, -SKIN), (width + 0.3, 0.16, 0.44), IRON)
        if gap.kind != "window":
            self.box((0, -0.05, -SKIN), (width, 0.06, 0.4), STEEL)
        if gap.kind == "door":
            self.entity("door", (0, 0, -SKIN), 180)
        elif gap.kind == "exit":
            neon.lettering(self, "EXIT", GREEN, height + 0.45, 0.4)
            self.panel((0, 0, -0.2), width, height, PANELS)
            for y in (0.7, 1.15, 1.6):
                for x in (-0.45, 0.45):
                    neon.tube(self, (x, y, -0.15), (0, y + 0.35, -0.15), GREEN)
            self.collider((0, 0, -0.4), (width, height, 0.4))
            self.entity("exit", (0, 0, 0.8))
        elif gap.kind == "window":
            self.box((0, -0.05, -SKIN), (width + 0.3, 0.1, 0.5), IRON)
            self.collider((0, 0, -SKIN), (width, height, 0.3), fence=1)
            for bar in range(1, round(width)):
                self.box((width * (bar / round(width) - 0.5), 0, -SKIN), (0.05, height, 0.06), IRON)

    def dress_wall(self, room: Room, length: float, gaps: Sequence[tuple[Vector, Gap]],
                   colour: str) -> None:
        bays = int(length / BAY)
        for bay in range(bays):
            x = length * ((bay + 0.5) / bays - 0.5)
            with self.place((x, 0, 0)):
                if not room.roofed and room.height > 5.5:
                    with self.place((0, 3.9, 0)):
                        neon.upper_window(self, self.random.choice((AMBER, CYAN, MAGENTA)))
                if room.pieces and all(abs(x - at.x) > gap.size[0] / 2 + 1.4 for at, gap in gaps):
                    room.pieces[0](self, colour)
                    room.pieces = (*room.pieces[1:], room.pieces[0])
            if colour == room.colour and length > 4:
                y = room.height - (0.45 if room.roofed else 0.2)
                half = length / bays / 2 - 0.2
                neon.tube(self, (x - half, y, 0.08), (x + half, y, 0.08), colour)
                self.lamp((x, y - 0.1, 0.6), colour, 0.8)

    def deck(self, at: Point, size: Point) -> None:
        """A raised floor."""
        self.box(at, size, PANELS.but(top="#555b74"), solid=True)

    def flight(self, at: Point, size: Point, yaw: float, colour: str, steps: bool = True) -> None:
        """Stairs or a ramp, with a lit rail on either side."""
        width, height, length = size
        with self.group("flight", at, yaw):
            if steps:
                self.stairs((0, 0, 0), size, Paint("#2c2a40", top="#8085a3"))
            else:
                self.ramp((0, 0, 0), size, PLATES)
            for x in (0.12 - width / 2, width / 2 - 0.12):
                neon.tube(self, (x, 0.25, -length / 2), (x, height + 0.25, length / 2), colour)
            self.lamp((0, height / 2 + 1.8, 0), colour, 1.5)

    def pillar(self, at: Point, height: float, colour: str) -> None:
        with self.group("pillar", at):
            self.box((0, 0, 0), (0.8, height, 0.8), PLASTER, 0.06, solid=True)
            self.box((0, 0, 0), (0.9, 0.7, 0.9), HAZARD)
            self.box((0, 2.3, 0), (0.86, 0.07, 0.86), neon.glow(colour))

    def counter(self, at: Point, length: float, yaw: float, colour: str) -> None:
        with self.group("counter", at, yaw):
            self.box((0, 0, 0), (length, 0.9, 0.8), PANELS, solid=True)
            self.box((0, 0.9, 0), (length + 0.2, 0.08, 1), neon.ENAMEL, 0.02)
            for z in (-0.44, 0.44):
                neon.tube(self, (-length / 2, 0.8, z), (length / 2, 0.8, z), colour)
                self.lamp((0, 0.6, z * 2), colour, 0.6)

    def table(self, at: Point, ceiling: float, colour: str) -> None:
        """A round one, under a hanging lamp."""
        with self.group("table", at):
            self.lathe((0, 0, 0), [(0.5, 0), (0.2, 0.75), (1, 0.8), (1, 0.9)],
                       IRON.but(top="#2f8a76"), 8)
            self.collider((0, 0, 0), (1.7, 0.9, 1.7))
            neon.tube(self, (0, 2.9, 0), (0, ceiling, 0), colour, 0.012)
            self.lathe((0, 2.6, 0), [(0.4, 0), (0.05, 0.3)], neon.glow(colour), 6)
            self.lamp((0, 2.4, 0), colour, 1.7)

    def container(self, at: Point, yaw: float, paint: str, word: str, colour: str) -> None:
        with self.group("container", at, yaw):
            self.box((0, 0, 0), (4.6, 2.4, 2.2), Paint(paint, "ribs", tile=1.5), solid=True)
            for x in (-2.25, 2.25):
                self.box((x, 0, 0), (0.2, 2.5, 2.3), IRON)
            with self.place((0, -0.7, 1.1)):
                neon.sign(word)(self, colour)
            for x, z in ((0, -2.1), (-3.3, 0), (3.3, 0)):
                self.lamp((x, 2.6, z), colour, 1.3)

    def lift(self, at: Point, rise: float, yaw: float) -> None:
        """Fills a room LIFT metres square. It faces the way out at the top."""
        self.entity("lift", (at[0], at[1] + 0.04, at[2]), yaw, rise=rise - 0.04)
        with self.place(at, yaw):
            for storey in range(int(rise) + 2):
                for x in (0.17 - LIFT / 2, LIFT / 2 - 0.17):
                    neon.tube(self, (x, storey + 0.7, -0.9), (x, storey + 0.7, 0.9), CYAN, 0.025)
                if 1 <= storey < rise - 0.5:
                    for x in (-0.6, 0.6):
                        neon.tube(self, (x, storey + 0.3, LIFT / 2 - 0.19),
                                  (0, storey + 0.7, LIFT / 2 - 0.19), MAGENTA)
                if storey % 2:
                    self.lamp((0, storey + 0.5, 0), MAGENTA if storey % 4 == 3 else CYAN, 0.8)

    def stairhead(self, at: Point, yaw: float) -> None:
        """The outside of a room 6 m wide that stands on a roof, round its door."""
        with self.group("stairhead", at, yaw):
            for side in (-1, 1):
                self.box((side * 2.05, 0, 0.08), (2.1, 4.1, 0.2), BRICK)
                self.box((side * 3.05, -3, -2.6), (0.1, 7.1, 5.16), BRICK.but(texels=0.3))
            self.box((0, DOOR[1] + 0.1, 0.08), (2, 1.5, 0.2), BRICK)
            self.box((0, 4.1, 0), (6.5, 0.2, 0.8), STEEL)
            with self.place((0, 0, 0.18)):
                neon.lettering(self, "OUT" if yaw else "ROOMS", MAGENTA, 3.1, 0.6)
                self.lamp((0, 3.2, 1.2), MAGENTA, 2)

    def billboard(self, at: Point, yaw: float, word: str, colour: str) -> None:
        with self.group("billboard", at, yaw):
            for x in (-2, 2):
                self.box((x, 0, -0.1), (0.2, 4, 0.2), IRON, solid=True)
            neon.lettering(self, word, colour, 2.6, 1.8)
            self.lamp((0, 3.4, 2.2), colour, 3.6)

    def people(self, y: float, **kinds: Sequence[Point]) -> None:
        """Places guards by kind, each as (x, z, yaw)."""
        for kind, places in kinds.items():
            for x, z, yaw in places:
                self.entity("enemy_spawn", (x, y, z), yaw, guard=kind)

    def things(self, y: float, **kinds: Sequence[Point]) -> None:
        """Places props by kind, each as (x, z)."""
        for kind, places in kinds.items():
            for x, z in places:
                self.entity("prop", (x, y, z), self.random.uniform(0, 360), prop=kind)
