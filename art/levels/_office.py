"""The parts of Brawl's floors: three rooms in a row along +X, seen from the south.

Only the north side is tall, and there is no ceiling, so nothing comes between camera and fight.
"""

from contextlib import AbstractContextManager
from typing import Any, Sequence

from kit import level_shapes as shapes
from kit.finish import CHROME, GLOSS, METAL, SATIN
from kit.level import Level, pose
from kit.level_paint import Paint
from kit.level_shapes import Point

WIDTH, BACK, FRONT, HEIGHT = 15, -5, 4.6, 4.8
ROOMS = 3
DOOR_WIDTH, DOOR_Z = 3.2, 0.8
DESK_HEIGHT = 0.8
WHITE = Paint("#eceae4")
RED = Paint("#c81f2c", finish=GLOSS)
SLATE = Paint("#333a48", finish=SATIN)
STEEL = Paint("#b9c2d0", smooth=True, finish=METAL)
GOLD = Paint("#ffbc40", smooth=True, finish=METAL)
OAK = Paint("#d2a468", "planks", tile=1.6)
WALNUT = Paint("#96603a", "planks", tile=2)
LEAF = Paint("#2f7d3c", fade="#86c850", vary=0.2, finish=SATIN, texels=0.3)
PAPER = Paint("#ffffff", texels=0.3)
RED_LIGHT = Paint("#ff2418", glow=2.5, texels=0.05)
BLUE_LIGHT = Paint("#4fd0ff", glow=1.6, texels=0.05)
WARM_LIGHT = Paint("#ffe2b0", glow=2, texels=0.05)
BOOKS = ("#c81f2c", "#27407a", "#e8ae2c", "#eceae4", "#2f8590")


def daylight(direction: Point, colour: str, strength: float, haze: str,
             ambient: str) -> dict[str, Any]:
    return {"sun": {"direction": list(direction), "color": colour, "strength": strength},
            "ambient": {"sky": ambient, "ground": "#a89888", "strength": 0.95},
            "sky": {"top": "#4f8fe0", "horizon": haze, "bottom": haze, "clouds": 0.4},
            "fog": {"color": haze, "start": 28, "end": 190},
            "rim": {"color": "#fff0dc", "strength": 1}, "fill": 1.4, "exposure": 1.08,
            "bloom": 0.7}


class Office(Level):
    def __init__(self, name: str, wall: Paint, frame: Paint) -> None:
        super().__init__(name, chunk=WIDTH, ground=0)
        self.wall, self.frame = wall, frame

    def room(self, index: int) -> AbstractContextManager[None]:
        return self.place((index * WIDTH, 0, 0))

    def sheet(self, at: Point, width: float, depth: float, paint: Paint) -> None:
        self.panel((at[0], at[1], at[2] + depth / 2), width, depth, paint, pitch=-90)

    def shell(self, floors: Sequence[Paint], corridor: Paint, exit_lift: bool = True) -> None:
        """Floors, end walls, partitions, doors and the unseen bounds."""
        length, middle = ROOMS * WIDTH, (ROOMS - 1) * WIDTH / 2
        self.collider((middle, -1, 0), (length + 2, 1, FRONT - BACK + 2))
        self.collider((middle, 0, BACK - 0.5), (length + 2, 9, 1))
        self.collider((middle, 0, FRONT + 0.5), (length + 2, 9, 1), fence=1)
        for side in (-1, 1):
            self.box((middle + side * (length / 2 + 4), 0, 2), (8, HEIGHT, 15),
                     self.wall.but(top="#2a2f3a", texels=0.5), solid=True)
            self.box((middle + side * length / 2, 1, 2), (0.06, 0.3, 14), RED)
            self.box((middle + side * length / 2, 0, 2), (0.08, 0.2, 14), self.frame)
        for index, paint in enumerate(floors):
            with self.room(index):
                # Floors of one density would join into a strip that leaves half the map empty.
                self.sheet((0, 0, (BACK + FRONT) / 2), WIDTH, FRONT - BACK,
                           paint.but(texels=2.4 + index / 100))
                self.sheet((0, 0, FRONT + 2.5), WIDTH, 5, corridor)
                self.box((0, 0, FRONT + 0.2), (WIDTH, 0.3, 0.4), self.frame)
                for x in (-4.5, 4.5):
                    self.hedge((x, 0, FRONT + 0.8), 3.4)
                self.entity("room", (0, 0, 0), order=index + 1, width=WIDTH, depth=FRONT - BACK)
                for x in (-4, 4):
                    self.lamp((x, 5.5, 0.5), "#fff0dc", 3.3)
                if index + 1 < ROOMS:
                    self.partition(index + 1)
        self.entity("player_start", (-5.4, 0, 0.8), yaw=90)
        if exit_lift:
            with self.room(ROOMS - 1):
                self.lift(5.4)
                self.entity("exit", (5.4, 0, BACK + 1))

    def partition(self, order: int) -> None:
        """Tall at the back and waist high from the door forwards."""
        with self.place((WIDTH / 2, 0, 0)):
            self.box((0, 0, BACK + 0.9), (0.5, HEIGHT, 1.8), self.wall.but(top="#2a2f3a"))
            self.box((0, 1, BACK + 0.92), (0.56, 0.3, 1.82), RED)
            for near, far in ((BACK, DOOR_Z - DOOR_WIDTH / 2), (DOOR_Z + DOOR_WIDTH / 2, FRONT)):
                self.box((0, 0, (near + far) / 2), (0.4, 0.8, far - near), self.wall)
                self.box((0, 0.8, (near + far) / 2), (0.48, 0.07, far - near), RED)
                self.collider((0, 0, (near + far) / 2), (0.5, 8, far - near), fence=1)
            for side in (-1, 1):
                z = DOOR_Z + side * (DOOR_WIDTH / 2 + 0.12)
                self.box((0, 0, z), (0.54, 1.3, 0.3), SLATE, 0.04)
                self.box((0, 1.3, z), (0.3, 0.04, 0.14), RED_LIGHT)
            self.sheet((0, 0.025, DOOR_Z), 0.5, DOOR_WIDTH, STEEL)
            self.entity("door", (0, 0, DOOR_Z), order=order, width=DOOR_WIDTH)

    def windows(self, left: float, right: float, sill: float = 0.5) -> None:
        panes = round((right - left) / 1.9)
        middle, span = (left + right) / 2, right - left
        self.box((middle, 0, BACK - 0.15), (span, sill, 0.4), self.wall)
        for y, thick in ((sill, 0.08), (3, 0.09), (HEIGHT - 0.4, 0.4)):
            self.box((middle, y, BACK - 0.15), (span, thick, 0.46 if y == sill else 0.16),
                     self.frame)
        for pane in range(panes + 1):
            self.box((left + span * pane / panes, sill, BACK - 0.15), (0.16, HEIGHT - sill, 0.24),
                     self.frame)

    def backdrop(self, left: float, right: float, paint: Paint) -> None:
        self.box(((left + right) / 2, 0, BACK - 0.2), (right - left, HEIGHT, 0.5), paint)
        self.box(((left + right) / 2, 0, BACK + 0.06), (right - left, 0.2, 0.04), self.frame)

    def lift(self, x: float) -> None:
        self.box((x, 0, BACK + 0.08), (2.5, 2.9, 0.2), RED, 0.04)
        for side in (-1, 1):
            self.box((x + side * 0.49, 0, BACK + 0.14), (0.95, 2.4, 0.14),
                     STEEL.but(fade="#e8eef6", finish=CHROME))
        self.prism((x, 2.5, BACK + 0.2), [(-0.2, 0), (0.2, 0), (0, 0.28)], 0.04, WARM_LIGHT)
        self.sheet((x, 0.024, BACK + 0.9), 2.2, 1.4, Paint(RED.colour, "carpet"))

    def logo(self, at: Point, radius: float, paint: Paint = RED) -> None:
        """The firm's mark: a nut with an eye in it."""
        for share, depth, colour in ((1, 0.08, paint), (0.72, 0.12, SLATE)):
            self.add(shapes.lathe([(radius * share, 0), (radius * share, depth)], 6), colour,
                     pose(at, pitch=90))
        eye = [(-0.5, 0), (0, -0.2), (0.5, 0), (0, 0.2)]
        self.prism((at[0], at[1], at[2] + 0.13), [(x * radius, y * radius) for x, y in eye], 0.03,
                   RED_LIGHT)

    def rug(self, at: Point, width: float, depth: float, paint: Paint, border: Paint) -> None:
        for inset, rise, colour in ((0, 0.008, border), (0.36, 0.016, paint)):
            self.sheet((at[0], rise, at[2]), width - inset, depth - inset, colour.but(texels=2.4))

    def emblem(self, at: Point, radius: float, paint: Paint) -> None:
        for outer, inner in ((1, 0.9), (0.66, 0.62)):
            self.add(shapes.lathe([(radius * outer, 0.024), (radius * inner, 0.024)], 6, False),
                     paint, pose(at))

    def chart(self, at: Point, width: float, height: float) -> None:
        x, y, z = at
        self.box(at, (width, height, 0.08), SLATE)
        self.panel((x, y + 0.06, z + 0.045), width - 0.12, height - 0.12, PAPER)
        for bar in range(6):
            rise = (0.15 + 0.11 * bar + self.random.uniform(-0.08, 0.08)) * height
            self.panel((x + (bar - 2.5) * width / 7.5, y + 0.16, z + 0.055), width / 11, rise,
                       RED if bar > 3 else Paint("#3f6fb0"))

    def plant(self, x: float, z: float, size: float = 1) -> None:
        with self.place((x, 0, z), scale=size):
            self.cylinder((0, 0, 0), 0.26, 0.6, WHITE.but(top="#3a2a20"), 7, 1.35, solid=True)
            for leaf in range(9):
                with self.place((0, 0.55, 0), leaf * 137, 8 + leaf * 4.5):
                    self.add(shapes.loft([[(0, 0, 0)], [(-0.17, 0.75, 0), (0, 0.75, 0.07),
                                                        (0.17, 0.75, 0)],
                                          [(0, 1.5 - leaf * 0.05, 0.2)]]), LEAF)

    def hedge(self, at: Point, length: float) -> None:
        self.box(at, (length, 0.4, 0.7), WHITE.but(top="#3a2a20"))
        for clump in range(5):
            self.rock((at[0] + (clump - 2) * length / 5.4, 0.35, at[2]), (0.95, 0.42, 0.7), LEAF,
                      clump * 9, 10)

    def item(self, kind: str, x: float, z: float, y: float = 0, yaw: float = 0) -> None:
        self.entity("item", (x, y, z), yaw, item=kind)

    def table(self, at: Point, width: float, depth: float, top: Paint = OAK) -> None:
        x, _, z = at
        self.box((x, DESK_HEIGHT - 0.08, z), (width, 0.08, depth), top)
        for side in (-1, 1):
            self.box((x + side * (width / 2 - 0.12), 0, z), (0.1, DESK_HEIGHT - 0.08, depth - 0.1),
                     self.frame)
        self.collider((x, 0, z), (width, DESK_HEIGHT, depth))

    def desk(self, x: float, z: float, screen: Paint | None = None, top: Paint = OAK) -> None:
        """A workplace that faces the camera, with all that there is to throw."""
        self.table((x, 0, z), 2.1, 0.9, top)
        self.box((x + 0.65, 0, z), (0.5, 0.68, 0.75), WHITE)
        self.box((x - 0.1, DESK_HEIGHT, z + 0.3), (0.55, 0.03, 0.18), SLATE)
        self.box((x - 0.75, DESK_HEIGHT, z), (0.3, 0.12, 0.4), PAPER, yaw=x * 20)
        if screen:
            self.box((x, 0, z - 0.52), (2.3, 1.45, 0.1), screen, solid=True)
            for note in range(3):
                self.panel((x + 0.45 + note * 0.22, 1.1 + note % 2 * 0.1, z - 0.46), 0.15, 0.15,
                           Paint("#ffe45c"))
        self.item("monitor", x - 0.1, z - 0.08, DESK_HEIGHT)
        self.item("mug", x + 0.7, z + 0.15, DESK_HEIGHT)
        self.item("chair", x - 0.2, z + 1.05, yaw=self.random.uniform(120, 240))

    def sofa(self, x: float, z: float, yaw: float = 0, paint: Paint = RED) -> None:
        with self.place((x, 0, z), yaw):
            self.box((0, 0.08, -0.35), (2.3, 0.85, 0.28), paint, 0.06)
            for side in (-1, 1):
                self.box((side * 0.5, 0.1, 0.08), (0.98, 0.38, 0.75), paint, 0.06)
                self.box((side * 1.12, 0, 0), (0.24, 0.66, 0.95), SLATE)
            self.collider((0, 0, 0), (2.5, 0.8, 0.95))

    def shelves(self, x: float, width: float, wood: Paint, height: int = 4) -> None:
        z = BACK + 0.3
        self.collider((x, 0, z), (width, height * 0.62, 0.5))
        for side in (-1, 1):
            self.box((x + side * width / 2, 0, z), (0.08, height * 0.62 + 0.1, 0.52), wood)
        for row in range(height + 1):
            self.box((x, row * 0.62 + 0.02, z), (width, 0.06, 0.5), wood)
            for column in range(int(width / 0.4) * (row < height)):
                if self.random.random() < 0.75:
                    self.box((x - width / 2 + 0.28 + column * 0.38, row * 0.62 + 0.08, z),
                             (self.random.uniform(0.2, 0.34), self.random.uniform(0.3, 0.48), 0.34),
                             Paint(self.random.choice(BOOKS), texels=0.4))

    def vending(self, x: float, paint: Paint) -> None:
        self.box((x, 0, BACK + 0.5), (1.25, 2.2, 0.9), paint, 0.05, solid=True)
        self.panel((x - 0.15, 0.7, BACK + 0.96), 0.75, 1.3, BLUE_LIGHT)
        self.panel((x - 0.15, 0.2, BACK + 0.96), 0.75, 0.28, SLATE)
        for can in range(9):
            self.panel((x - 0.38 + can % 3 * 0.23, 0.8 + can // 3 * 0.4, BACK + 0.97), 0.14, 0.26,
                       Paint(self.random.choice(BOOKS)))

    def cooler(self, x: float, z: float) -> None:
        self.box((x, 0, z), (0.45, 1, 0.45), WHITE, 0.03, solid=True)
        self.lathe((x, 1, z), [(0.08, 0), (0.2, 0.1), (0.2, 0.5), (0.14, 0.56)],
                   Paint("#58b4f0", smooth=True, finish=GLOSS), 8)

    def litter(self, count: int) -> None:
        for sheet in range(count):
            at = (self.random.uniform(-6.5, 6.5), 0.028 + sheet * 0.0005,
                  self.random.uniform(-3, 4))
            self.panel(at, 0.24, 0.33, PAPER, self.random.uniform(0, 360), -90)

    def city(self, drop: float, colours: Sequence[str]) -> None:
        """Towers round about, whose feet are `drop` metres below the floor."""
        for row, (z, top) in enumerate(((-19, -2), (-31, -2), (-46, 3))):
            for column in range(8):
                x = -32 + column * 13 + row * 5 + self.random.uniform(-2, 2)
                roof, width = top + self.random.uniform(-5, 2), self.random.uniform(6, 9)
                paint = Paint(self.random.choice(colours), top="#8c94a4", texels=0.03)
                self.box((x, -drop, z), (width, drop + roof, 7), paint)
                self.box((x + 1, roof, z), (2.2, 0.9, 2), paint)
                for storey in range(7):
                    self.panel((x, roof - 1.7 - storey * 2.1, z + 3.55), width - 0.9, 1.1,
                               Paint("#2c5c9c", texels=0.02))
