"""Pure tones for the audio tests, which tell sounds apart in a mix by their pitches."""
import numpy as np

from sound._master import CONTENT, write_ogg
from sound._synth import sine

FOLDER = CONTENT.parent / "tests" / "view" / "tones"
AMPLITUDE = 0.2

if __name__ == "__main__":
    for pitch in (300, 600, 900, 1200, 1500):
        write_ogg(FOLDER / f"{pitch}.ogg", sine(pitch, 2) * AMPLITUDE, 2)
    write_ogg(FOLDER / "left_1800.ogg", np.outer([AMPLITUDE, 0], sine(1800, 0.5)), 4)
