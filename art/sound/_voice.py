"""Robot speech: espeak-ng, ring modulated."""
import subprocess

import numpy as np

from sound._synth import RATE, Signal, drive, echo, full, highpass, mix, reverb, sine

ESPEAK_RATE = 22050
WAV_HEADER_BYTES = 44


def robot(text: str, pitch: int = 25, speed: int = 150, ring: float = 55, metal: float = 0.55,
          speaker: str = "en-us+m3") -> Signal:
    """Speaks `text`.

    `pitch` is 0 to 99 and `speed` is words a minute. `ring` is the modulator's frequency (40
    growls, 200 chirps), and `metal` its share, 0 to 1. `speaker` is an espeak-ng voice.
    """
    command = ["espeak-ng", "--stdout", "-v", speaker, "-p", str(pitch), "-s", str(speed)]
    wav = subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True).stdout
    speech = np.trim_zeros(np.frombuffer(wav[WAV_HEADER_BYTES:], "<i2").astype(float))
    size = 1 << len(speech).bit_length()
    factor = RATE // ESPEAK_RATE
    speech = full(np.fft.irfft(np.fft.rfft(speech, size), size * factor)[:len(speech) * factor])
    speech = speech * (1 - metal + 1.4 * metal * sine(ring, len(speech) / RATE))
    # The lift of the consonants keeps the words clear over gunfire.
    speech = mix(highpass(speech, 110), highpass(speech, 2200) * 0.9)
    return reverb(drive(echo(speech, 0.007, 0.4 * metal), 2.2), 0.45, 0.14)
