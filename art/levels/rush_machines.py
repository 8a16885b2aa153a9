"""Rush's third place: a steel deck between channels of melt, and through the reactor."""

from math import cos, sin, tau

from mathutils import Vector

from kit import level_props as props
from kit import level_shapes as shapes
from kit.finish import CAST, GLOSS, METAL
from kit.level import ORIGIN, pose
from kit.level_paint import Paint
from levels._track import EDGE, LENGTH, Track

LOOK = {
    "sun": {"direction": [0.15, 0.8, -0.55], "color": "#dfeeff", "strength": 0.75},
    "ambient": {"sky": "#9dbbdc", "ground": "#b08058", "strength": 0.7},
    "sky": {"top": "#16293a", "horizon": "#23506a", "bottom": "#23506a", "stars": 0, "clouds": 0},
    "fog": {"color": "#23506a", "start": 22, "end": 125},
    "rim": {"color": "#a8e0ff", "strength": 0.7},
    "exposure": 1.15,
    "bloom": 1,
}
BAY = 16
WALL = 12
ROOF = 13
AXIS = 2.4  # the height of the reactor's
COLD, HOT = "#bfe8ff", "#ff7412"
DECK = Paint("#8490a6", "treads", tile=4, texels=1.7)
PLATE = Paint("#56647c", "plates", tile=4, texels=0.5)
GIRDER = Paint("#566580", finish=CAST, texels=0.5)
IRON = props.IRON.but(texels=0.4)
HAZARD = props.HAZARD
COPPER = Paint("#d8844a", smooth=True, finish=METAL, texels=0.4)
TEAL = Paint("#2f8590", smooth=True, finish=GLOSS, texels=0.5)
TUBE = Paint(COLD, glow=3, texels=0.05)
MELT = Paint("#ff4406", glow=2, texels=0.05)


def cog(track: Track, radius: float, paint: Paint) -> None:
    teeth = [(radius * (0.8, 1, 1, 0.8)[step % 4], tau * step / 40) for step in range(40)]
    track.prism(ORIGIN, [(reach * cos(angle), reach * sin(angle)) for reach, angle in teeth], 0.5,
                paint)
    track.add(shapes.lathe([(radius * 0.35, -0.4), (radius * 0.35, 0.4)], 8), IRON,
              pose(ORIGIN, pitch=90))


def furnace(track: Track) -> None:
    track.box((10.4, 0, 0), (3.2, 5.5, 6), PLATE, 0.25, taper=0.85)
    track.panel((8.83, 0.9, 0), 3.4, 1.9, MELT, -90, -2.5)
    track.panel((10.2, 1.2, -2.95), 1.6, 1.8, MELT, 180, -4.7)
    for z in (-1.2, -0.4, 0.4, 1.2):
        track.box((8.8, 0.7, z), (0.2, 2.3, 0.22), IRON)
    track.box((10.3, 3.6, 0), (3.2, 0.5, 5.6), HAZARD)
    track.cylinder((10.5, 5.5, 0), 1.1, ROOF - 5.5, COPPER, 8, 0.75)
    track.glow((7.8, 1.8, -1), HOT, 3)


def tanks(track: Track) -> None:
    for z in (-3, 1.5):
        track.lathe((10, 0, z), [(1.8, 0), (1.8, 5), (1.2, 6), (0.3, 6.3), (0.3, 9)], TEAL, 10)
        track.add(shapes.lathe([(1.85, 1), (1.85, 1.6)], 10, caps=False), HAZARD, pose((10, 0, z)))
        track.add(shapes.lathe([(1.84, 3.8), (1.84, 4)], 10, caps=False), TUBE, pose((10, 0, z)))


def gears(track: Track) -> None:
    for at, radius, paint in (((10.4, 2.6, 1), 3, GIRDER.but(colour="#8b97ab")),
                              ((9.6, 6.4, 0.4), 1.8, COPPER.but(smooth=False))):
        with track.place(at):
            cog(track, radius, paint)
    for at in ((8.6, 0, -4), (9.8, 0, -5.2)):
        with track.place(at, at[0] * 20):
            props.crate(track, 1.3, Paint("#d09a22", texels=0.5), solid=False)


def half_bay(track: Track) -> None:
    """The left side of the hall from one rib to the next."""
    middle = BAY / 2
    track.box((EDGE, -1.2, middle), (0.8, 1.32, BAY), HAZARD)
    track.panel((6.2, -0.7, BAY), 2.6, BAY, MELT, pitch=-90)
    track.box((9.8, -1.2, middle), (4.8, 1.2, BAY), PLATE)
    track.panel((WALL, 0, middle), BAY, 9.5, PLATE, -90)
    track.panel((WALL, 9.5, middle), BAY, 4.95, PLATE.but(texels=0.3), -90, 45)
    track.panel((WALL - 0.05, 7.2, middle), 9, 1.3, Paint("#3fc4ff", glow=1.6, texels=0.05), -90)
    for y, radius, paint in ((9.2, 0.45, COPPER), (6.3, 0.25, TEAL)):
        track.add(shapes.lathe([(radius, 0), (radius, BAY)], 6, caps=False), paint,
                  pose((WALL - 0.8, y, 0), pitch=90))
    track.box((7.7, -1, 0), (1, 8.5, 1), GIRDER)
    track.box((7.7, 0, 0), (1.3, 1.8, 1.3), IRON, 0.1)
    track.beam((7.7, 7.2, 0), (4.6, 10.2, 0), 1, 0.9, GIRDER)
    track.box((6, 9.9, 0), (12, 0.9, 0.9), GIRDER)
    track.box((7.15, 2.6, -0.5), (0.16, 4, 0.16), TUBE)
    track.glow((6.4, 4.5, -1.2), COLD, 2)
    track.box((2.4, 9.7, 0), (2.6, 0.2, 0.6), TUBE)
    track.glow((2.4, 9.4, 0), COLD, 6.5, (1.5, 0, 0), 95)
    for z in (2, 6, 10, 14):
        track.box((EDGE - 0.5, 0, z), (0.12, 0.03, 1.6), TUBE)
        track.box((6.2, -0.6, z), (2.6, 0.3, 0.5), IRON)
    track.glow((6.2, 0.6, middle), HOT, 2.6)
    with track.place((7.55, 0, middle), 90):
        props.railing(track, BAY / 2, Paint("#8b97ab", finish=METAL, texels=0.1))


def works() -> None:
    track = Track("rush_machines")
    track.sheet((-EDGE, 0, EDGE), lambda x, z: 0, DECK)
    machines = (furnace, gears, tanks, gears)
    for bay in range(LENGTH // BAY):
        for side in (-1, 1):
            with track.place((0, 0, bay * BAY), scale=(side, 1, 1)):
                half_bay(track)
                with track.place((0, 0, BAY / 2)):
                    machines[(bay + (side > 0)) % 4](track)
                # The roof is open along the middle, so that the deck gets the sun.
                track.box((8, ROOF, BAY / 2), (4, 0.3, BAY), IRON.but(texels=0.2))
        for z in (4, 8, 12):
            track.box((0, ROOF - 0.4, bay * BAY + z), (17, 0.4, 0.4), IRON.but(texels=0.2))
    track.box((0, 7.9, 24), (2 * WALL, 1, 1.4), HAZARD.but(texels=0.5))
    track.box((-2, 7.1, 24), (2.2, 0.8, 1.8), IRON, 0.1)
    track.save_track(LOOK)


def hoop(track: Track, outer: tuple[float, float], inner: tuple[float, float],
         paint: Paint) -> None:
    """A band round the track between two (radius, z), seen from inside and from the front."""
    rings = [[Vector((radius * cos(tau * (step + 0.5) / 8),
                      AXIS + radius * sin(tau * (step + 0.5) / 8), z)) for step in range(8)]
             for radius, z in (outer, inner)]
    # The top of a long band is left open, so that the deck gets the sun.
    sides = [step for step in range(8) if step != 1 or inner[1] - outer[1] < 2]
    track.add(shapes.Shape(rings[0] + rings[1], [[step, step + 8, (step + 1) % 8 + 8,
                                                  (step + 1) % 8] for step in sides]), paint)


def reactor() -> None:
    track = Track("rush_machines_reactor", 384)
    track.sheet((-EDGE, 0, EDGE), lambda x, z: 0, DECK, 16)
    coolant = Paint("#14c8a8", glow=1.3, texels=0.02)
    hoop(track, (20, 0), (9.4, 0), PLATE)
    for z in range(0, LENGTH, 8):
        hoop(track, (9.4, z), (8.3, z), HAZARD if z == 0 else GIRDER)
        hoop(track, (8.3, z), (8.05, z), Paint("#4dffd8", glow=3, texels=0.02))
        hoop(track, (8.05, z), (9.4, z + 1.2), IRON)
        hoop(track, (9.4, z + 1.2), (9.4, z + 8), PLATE.but(colour="#3f6670"))
        track.glow((0, 7.5, z + 4), COLD, 4)
        for side in (-1, 1):
            track.lathe((side * 7.2, -0.8, z + 4.6), [(0.8, 0), (0.8, 1.3), (0.5, 1.6)], IRON, 6)
            track.add(shapes.lathe([(0.42, 0.8), (0.42, 3.6)], 6, caps=False), coolant,
                      pose((side * 7.2, 0, z + 4.6)))
            track.lathe((side * 7.2, 3.6, z + 4.6), [(0.5, 0), (0.8, 0.3), (0.3, 2)], COPPER, 6)
            track.glow((side * 5.8, 1.6, z + 3.6), "#4dffd8", 1.8)
    for side in (-1, 1):
        track.box((side * EDGE, -1.2, LENGTH / 2), (0.8, 1.32, LENGTH), HAZARD)
        track.panel((side * 7, -0.6, LENGTH), 4.4, LENGTH, coolant.but(glow=0.5), pitch=-90)
    track.save_track(LOOK)


works()
reactor()
