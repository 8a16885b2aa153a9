"""The music. Each bed holds harmony, bass and tune; drive adds the beat; peak, the big voices.

Run with names of pieces to write only those.
"""
import sys
from functools import partial

from sound import _instruments as band
from sound._sequencer import Song

WHOLE = "x~~~~~~~~~~~~~~~"
REST = "................"
FOUR_ON_THE_FLOOR = "x..."
BACKBEAT = "....x..."
BACKBEAT_WITH_FILL = BACKBEAT * 7 + "....x.oo"
EVERY_FOURTH_BAR = "x..............." + REST * 3
TOM_FILL = REST * 7 + "........x.xox.xx"


def title() -> Song:
    """Hopeful and wide: a small robot under a big sky."""
    song = Song("title", 104, "Am F C G Am F C E F G Em Am F G Am E", hall=2.4)
    tune = """A4:4 E5:6 D5:2 C5 D5 | C5:6 A4:2 A4:8 | G4:4 C5 E5:6 G5:2 | D5:12 C5:2 B4 |
              A4:4 E5:6 D5:2 E5 G5 | A5:6 G5:2 F5:4 C5 | E5:6 D5:2 C5:4 E5 | B4:8 G#4:4 B4 |
              A5:6 G5:2 A5:4 C6 | B5:6 A5:2 G5:4 D5 | G5:6 E5:2 G5:4 B5 | A5:8 E5:4 G5 |
              A5:6 G5:2 F5:4 A5 | G5:6 F5:2 D5:4 B4 | C5:4 D5:2 E5:10 | E5:4 D5 B4 G#4"""
    song.figure("bed", band.pad, WHOLE, -6, 3, wet=0.5)
    song.figure("bed", band.round_bass, "0~~~~~0~0~~~~~3~", -5, 2, wet=0)
    song.melody("bed", band.bell, tune, -2, wet=0.4, delay=0.35)
    song.figure("bed", band.pluck, "0.2.3.2.4.2.3.2.", -10, 3, pan=-0.4, delay=0.4)
    song.beat("drive", band.kick, "x.....o.x.......", -4)
    song.beat("drive", band.snare, BACKBEAT_WITH_FILL, -6, wet=0.45)
    song.beat("drive", band.hat, "o.xo", -16, pan=0.3)
    song.figure("drive", band.bass, "0.00", -8, 2, wet=0, pump=0.5)
    song.melody("peak", band.lead, tune, -2, wet=0.35, delay=0.3)
    song.figure("peak", band.choir, WHOLE, -8, 4, wet=0.6)
    song.beat("peak", band.crash, EVERY_FOURTH_BAR, -15, pan=-0.3)
    song.beat("peak", band.tom, TOM_FILL, -7, wet=0.3)
    return song


def arena() -> Song:
    """Cold, driving synthwave."""
    song = Song("arena", 132, "Em Em C D Em Em C B Am C Em D Am C D B")
    tune = """E5:3 E5 B4:2 E5 F#5 G5:4 | F#5:3 E5 D5:2 B4:8 | E5:3 E5 C5:2 E5 G5 A5:4 |
              F#5:6 E5:2 D5:4 F#5 | E5:3 E5 B4:2 E5 F#5 G5:4 | B5:3 A5 G5:2 E5:8 |
              G5:3 A5 G5:2 E5:4 C5 | D#5:6 F#5 B4:4 | C6:6 B5 A5:4 | G5:6 A5 E5:4 |
              B5:6 A5 G5:4 | F#5:6 G5 A5:4 | C6:6 B5 A5:4 | E6:6 D6 C6:4 |
              A5:3 B5 A5:2 F#5:4 A5 | B5:8 A5:2 G5 F#5 D#5"""
    song.figure("bed", band.pad, WHOLE, -7, 3, wet=0.4, pump=0.6)
    song.figure("bed", band.bass, "0030003000300302", -3, 2, wet=0, pump=0.45)
    song.melody("bed", band.bell, tune, -6, wet=0.35, delay=0.35)
    song.beat("bed", band.hat, "o.x.", -19, pan=0.3)
    song.beat("drive", band.kick, FOUR_ON_THE_FLOOR, -2, wet=0)
    song.beat("drive", band.snare, BACKBEAT_WITH_FILL, -4.5, wet=0.3)
    song.beat("drive", band.open_hat, "..x.", -16, pan=-0.25)
    song.figure("drive", band.pluck, "0234 3243 0234 5432", -8, 3, pan=0.3, delay=0.4)
    song.melody("peak", band.lead, tune, -1, wet=0.25, delay=0.3)
    song.figure("peak", band.guitar, "0~~0~~0~0.0.0~0~", -8, 2, pan=-0.4)
    song.beat("peak", band.crash, EVERY_FOURTH_BAR, -13, pan=0.3)
    song.beat("peak", band.tom, TOM_FILL, -5)
    return song


def boss() -> Song:
    """Phrygian metal, with eight legs' worth of drums."""
    song = Song("boss", 152, "Dm Dm Eb Dm Dm Dm Eb C Gm Gm Dm Dm Bb Eb A A")
    riff = "0~00 0~00 3~00 2~0~"
    tune = """D5:6 A4:2 D5 Eb5 F5:4 | Eb5:2 D5:10 A4:4 | Eb5:6 Bb4:2 Eb5 F5 G5:4 | F5:2 Eb5 D5:12 |
              D5:6 F5:2 A5:4 G#5 | A5:6 F5:2 D5:8 | Bb5:4 G5 Eb5 G5 | E5:6 G5 C5:4 |
              G5:3 A5 Bb5:2 D6:8 | C6:4 Bb5 A5 G5 | F5:3 G5 A5:2 D6:8 | A5:4 G#5 A5 F5 |
              Bb5:6 F5 D5:4 | G5:6 Bb5 Eb6:4 | C#6:8 Bb5:4 A5 | G5:2 F5 E5 D5 C#5:4 A4"""
    song.figure("bed", band.growl, riff, -3, 2, wet=0)
    song.figure("bed", band.choir, WHOLE, -7, 3, wet=0.6)
    song.melody("bed", band.horn, tune, -4, -1, wet=0.35)
    song.beat("bed", band.taiko, "x.....x.....x.o.", -6, wet=0.3)
    song.beat("drive", band.kick, "x.oox.o.x.oox.o.", -3, wet=0)
    song.beat("drive", band.snare, BACKBEAT * 7 + "x.xoxoxx", -3.5, wet=0.2)
    song.beat("drive", band.open_hat, "x.o.", -16, pan=0.3)
    song.figure("drive", band.guitar, riff, -4, 2, pan=-0.35, wet=0.12)
    song.melody("peak", band.lead, tune, -2, wet=0.3, delay=0.2)
    song.figure("peak", band.organ, "5432 4321 3210 1234", -8, 4, pan=0.5)
    song.beat("peak", band.crash, "x..............." + REST, -12)
    return song


def rush_graveyard() -> Song:
    """Skeletons' swing: harpsichord, bones and a theremin."""
    song = Song("rush_graveyard", 138, "Cm Cm Fm G Cm Cm Ab G Fm Cm G Cm Fm Cm Ab G", 0.25, 2.2)
    tune = """C5:2 Eb5 G5 F#5 G5:4 Eb5 | C5:2 - B4 C5 G4:8 | F5:2 Ab5 C6 B5 C6:4 Ab5 |
              G5:2 F5 Eb5 D5 B4:8 | C5:2 Eb5 G5 F#5 G5:4 C6 | Bb5:2 Ab5 G5 F5 Eb5:8 |
              Eb5:2 D5 Eb5 F5 Eb5:4 C5 | D5:4 B4 G4 - | Ab5:8 C6:4 Ab5 | G5:12 Eb5:4 |
              F5:4 D5 B4 F5 | Eb5:6 D5:2 C5:8 | Ab5:8 C6:4 D6 | Eb6:8 C6:4 G5 |
              Ab5:4 F#5 Eb5 C5 | G5:2 F#5 G5 Ab5 G5 F5 D5 B4"""
    song.figure("bed", band.round_bass, "0~~.2~~.3~~.2~1~", -3, 2, wet=0)
    song.figure("bed", band.organ, "..x~..x...x~..xx", -8, 3, pan=-0.35, wet=0.35)
    song.melody("bed", band.harpsichord, tune, -3, pan=0.2, wet=0.3)
    song.figure("bed", band.bell, "0~~~~~~~~~~~~~~~" + REST * 3, -9, 4, wet=0.7)
    song.beat("drive", band.kick, FOUR_ON_THE_FLOOR, -3, wet=0)
    song.beat("drive", band.clap, BACKBEAT_WITH_FILL, -7, wet=0.35)
    song.beat("drive", band.hat, "o.xo", -15, pan=0.3)
    song.beat("drive", band.rim, "...x..x..o.x..xo", -14, pan=-0.5)
    song.figure("drive", band.marimba, "3.23.21.3.23.45.", -10, 4, pan=0.5)
    song.melody("peak", band.theremin, tune, -2, wet=0.5, delay=0.25)
    song.figure("peak", band.choir, WHOLE, -6, 4, wet=0.7)
    song.beat("peak", band.crash, EVERY_FOURTH_BAR, -15)
    return song


def rush_forest() -> Song:
    """Sunlit and quick: marimba, flute and hand drums."""
    song = Song("rush_forest", 144, "G D Em C G D C D C D Bm Em C G Am D", 0.08, 1.3)
    tune = """D5:2 G5 A5 B5:4 A5:2 G5:4 | A5:3 F#5 D5:6 E5:2 F#5 | G5:2 E5 G5 B5:4 A5:2 G5:4 |
              E5:10 -:2 C5 E5 | D5:2 G5 A5 B5:4 D6:2 B5:4 | A5:3 B5 A5:2 F#5:4 D5 |
              E5:3 G5 C6:2 B5:4 G5 | A5:12 -:4 | E6:6 D6:2 C6:4 G5 | A5:3 B5 C6:2 D6:8 |
              D6:6 B5:2 F#5:4 A5 | G5:3 A5 B5:2 E5:8 | E5:2 G5 C6:4 E6 C6 |
              D6:3 B5 G5:6 A5:2 B5 | C6:3 B5 A5:2 E5:4 G5 | F#5:4 A5 D5 -"""
    song.figure("bed", band.marimba, "0.23.23.0.23.432", -6, 3, pan=-0.35)
    song.figure("bed", band.round_bass, "0~~0~~2~0~~0~~3~", -4, 2, wet=0)
    song.melody("bed", band.flute, tune, -3, wet=0.3, delay=0.2)
    song.beat("bed", band.shaker, "xoox", -18, pan=0.4)
    song.beat("drive", band.kick, "x.....x...x.....", -3, wet=0)
    song.beat("drive", band.snare, "....x..o.o..x..." * 3 + "....x..o.o..x.xo", -5, wet=0.15)
    song.beat("drive", band.bongo, "..xo...x..x..oxo", -11, pan=0.5)
    song.figure("drive", band.pluck, "..x...x...x..x..", -8, 4, pan=0.3, delay=0.2)
    song.melody("peak", band.horn, tune, -3, -1, wet=0.3)
    song.figure("peak", band.pad, WHOLE, -8, 4, wet=0.4)
    song.figure("peak", band.bell, "0.1.2.3.4.3.2.1.", -11, 5, range(8, 16), pan=-0.5)
    song.beat("peak", band.crash, EVERY_FOURTH_BAR, -14)
    return song


def rush_machines() -> Song:
    """Acid techno on a production line."""
    song = Song("rush_machines", 150, "Fm Fm Fm Gb Fm Fm Db Eb Fm Fm Ab Gb Db Db Eb C", hall=1.1)
    line = "0030 0203 0~30 4032"
    tune = """F5:1 - F5 - -:2 C5 F5:3 Ab5 G5:2 | F5:3 C5 Eb5:2 F5:4 - |
              F5:1 - F5 - -:2 C5 F5:3 Ab5 C6:2 | Bb5:3 Gb5 Db5:2 Gb5:8 |
              F5:1 - F5 - -:2 C5 F5:3 Ab5 G5:2 | F5:3 C5 Eb5:2 F5:4 - |
              Ab5:3 F5 Db5:2 F5:4 Ab5 | G5:3 Eb5 Bb4:2 Eb5:4 G5 | C6:6 Ab5 F5:4 |
              C6:3 Db6 C6:2 Ab5:8 | Eb6:6 C6 Ab5:4 | Db6:3 Bb5 Gb5:10 | F5:6 Ab5 Db6:4 |
              C6:3 Db6 C6:2 Ab5:8 | Bb5:6 G5 Eb5:4 | E5:2 G5 C6 G5 E5 G5 E5 C5"""
    for bar, bite in enumerate((900, 1500, 2600, 4400)):
        song.figure("bed", partial(band.acid, bite=bite), line, -4, 2, range(bar, 16, 4), wet=0.05)
    song.figure("bed", band.round_bass, "..0~", -6, 1, wet=0)
    song.melody("bed", band.pluck, tune, -6, delay=0.45)
    song.beat("bed", band.anvil, "......x......o..", -14, pan=0.5, wet=0.3)
    song.beat("drive", band.kick, FOUR_ON_THE_FLOOR, -1, wet=0.04)
    song.beat("drive", band.clap, BACKBEAT * 7 + "xoxoxxxx", -6, wet=0.25)
    song.beat("drive", band.open_hat, "..x.", -13, pan=-0.2)
    song.beat("drive", band.hat, "xo.o", -17, pan=0.4)
    song.melody("peak", band.lead, tune, -2.5, delay=0.3)
    song.figure("peak", band.horn, "x..x..x...x..x..", -7, 3, pan=-0.4, wet=0.35)
    song.beat("peak", band.crash, EVERY_FOURTH_BAR, -13)
    return song


def dungeon() -> Song:
    """A slow work song for hammers, deep in the mountain."""
    song = Song("dungeon", 96, "Bm Bm G F# Bm Bm C Bm Em Bm G D Em Bm C F#", hall=3.2)
    tune = """B4:6 C#5:2 D5:4 F#5 | E5:2 D5 B4:12 | G4:4 B4 D5:6 E5:2 | C#5:12 A#4:4 |
              B4:6 D5:2 F#5:4 B5 | A5:4 F#5:12 | G5:6 E5:2 C5:4 E5 | D5:2 C#5 B4:12 |
              G5:8 F#5:4 E5 | F#5:8 D5:4 B4 | B5:8 A5:4 G5 | A5:6 F#5:2 D5:8 |
              E5:4 G5 B5:6 A5:2 | F#5:6 E5:2 D5:8 | E5:6 G5:2 E5:4 C5 | C#5:8 A#4:4 F#4"""
    song.figure("bed", band.choir, WHOLE, -5, 3, wet=0.7)
    song.figure("bed", band.growl, "0~~~~~~~~~~~0~0~", -6, 2, wet=0)
    song.melody("bed", band.bell, tune, -4, wet=0.6, delay=0.4)
    song.beat("bed", band.anvil, "....x.......x..o", -16, pan=0.5, wet=0.7)
    song.beat("drive", band.taiko, "x..o..x.x..o..oo", -2, wet=0.25)
    song.beat("drive", band.snare, "........x.......", -8, wet=0.6)
    song.beat("drive", band.shaker, "xoxx", -18, pan=-0.4)
    song.figure("drive", band.pluck, "0020 3020 0020 4321", -6, 3, pan=-0.25, delay=0.3)
    song.melody("peak", band.horn, tune, -1, -1, wet=0.4)
    song.figure("peak", band.guitar, "0~~0~~0.0~~0~~00", -7, 2, pan=0.4)
    song.beat("peak", band.tom, "..o..o....x..x.o", -9, pan=-0.3, wet=0.3)
    song.beat("peak", band.crash, EVERY_FOURTH_BAR, -14, wet=0.4)
    return song


def brawl() -> Song:
    """Lobby music that turns into funk once the furniture flies."""
    chords = "Am7 D7 Am7 D7 Am7 D7 Fmaj7 E7 Dm7 G7 Cmaj7 Fmaj7 Dm7 Em7 Fmaj7 E7"
    song = Song("brawl", 112, chords, 0.2, 0.9)
    tune = """-:2 E5:1 G5 A5:2 - C6:1 A5:2 G5:1 A5:4 | -:2 F#5 E5:1 D5:2 E5:5 -:4 |
              -:2 E5:1 G5 A5:2 - C6:1 D6:2 C6:1 A5:4 | C6:3 A5 F#5:2 D5:4 - |
              -:2 E5:1 G5 A5:2 - C6:1 A5:2 G5:1 A5:4 | -:2 F#5 E5:1 D5:2 C5:3 D5:2 Eb5:1 E5:3 |
              A5:3 G5 E5:2 C5:4 E5 | G#5:1 - G#5 - -:2 B5:4 G5:2 E5 D5 | F5:6 A5:2 C6:3 A5 F5:2 |
              B5:6 A5:2 G5:8 | E5:6 G5:2 B5:3 G5 E5:2 | A5:10 -:2 G5 E5 | F5:3 A5 D6:6 C6:4 |
              B5:3 G5 E5:6 G5:4 | A5:3 C6 E6:6 C6:4 | B5:1 - B5 - -:2 G#5 E5 D5 C5 B4"""
    song.figure("bed", band.keys, "x~~...x~..x..x~.", -6, 3, pan=-0.35)
    song.figure("bed", band.round_bass, "0~.0..4.0.23.2.3", -2, 1, wet=0)
    song.melody("bed", band.keys, tune, -5, pan=0.25, delay=0.15)
    song.beat("bed", band.rim, "x..x..x...x..x..", -17, pan=0.4)
    song.beat("drive", band.kick, "x..o..x...x..o..", -3, wet=0)
    song.beat("drive", band.snare, "....x..o.o..x..o" * 3 + "....x..o.oxox.xx", -4, wet=0.15)
    song.beat("drive", band.hat, "xoxo", -14, pan=0.3)
    song.figure("drive", partial(band.acid, bite=3600), ".2.44.2..2.44.32", -11, 3, pan=0.5)
    song.melody("peak", band.horn, tune, -1.5)
    song.melody("peak", band.horn, tune, -6, -1, pan=-0.4)
    song.figure("peak", band.organ, WHOLE, -11, 4, range(8, 16), pan=0.4)
    song.beat("peak", band.clap, BACKBEAT, -10, wet=0.3)
    return song


def breach() -> Song:
    """Neon darkwave: a pulse to clear rooms by."""
    song = Song("breach", 118, "F#m F#m D C#m F#m F#m G E Bm D F#m E Bm D G C#", hall=2.0)
    tune = """C#5:3 F#5 A5:2 G#5:3 F#5 C#5:2 | E5:3 F#5:9 -:4 | D5:3 F#5 A5:2 B5:3 A5 F#5:2 |
              G#5:10 E5:6 | C#5:3 F#5 A5:2 G#5:3 F#5 A5:2 | C#6:3 B5 A5:6 F#5:4 |
              G5:6 B5 D5:4 | E5:10 G#5:6 | F#5:12 D5:2 F#5 | A5:8 F#5:4 A5 | C#6:12 B5:2 A5 |
              G#5:8 B5 | D6:8 C#6:4 B5 | A5:8 F#5 | G5:6 B5 D6:4 | C#6:8 G#5:4 F5"""
    song.figure("bed", band.growl, "0~0~0~00~0~0~03~", -3, 1, wet=0, pump=0.6)
    song.figure("bed", band.pad, WHOLE, -7, 3, wet=0.5, pump=0.8)
    song.melody("bed", band.keys, tune, -5, wet=0.4, delay=0.55)
    song.beat("bed", band.hat, "ooxo", -20, pan=-0.3)
    song.beat("drive", band.kick, FOUR_ON_THE_FLOOR, -1, wet=0)
    song.beat("drive", band.snare, BACKBEAT_WITH_FILL, -5, wet=0.55)
    song.beat("drive", band.clap, BACKBEAT, -10, pan=0.2, wet=0.4)
    song.figure("drive", band.acid, "0320 3203 2032 0432", -10, 3, pan=0.35, delay=0.35, pump=0.5)
    song.melody("peak", band.lead, tune, -2, -1, wet=0.35, delay=0.35, pump=0.3)
    song.figure("peak", band.harpsichord, "3254", -11, 4, pan=-0.5, delay=0.3)
    song.beat("peak", band.open_hat, "..x.", -15, pan=0.3)
    song.beat("peak", band.tom, TOM_FILL, -6, wet=0.4)
    return song


PIECES = {piece.__name__: piece for piece in (title, arena, boss, rush_graveyard, rush_forest,
                                              rush_machines, dungeon, brawl, breach)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PIECES:
        PIECES[name]().write()
