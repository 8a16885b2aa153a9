// What Emscripten's OpenAL lacks: a limiter, and silence in a hidden tab.
"use strict";

function swarfSound(openal) {
  const LIMITER = {threshold: -3, knee: 0, ratio: 20, attack: 0.001, release: 0.15};
  const TRIM = 0.82; // takes back the gain that a compressor adds by itself
  const audio = openal.currentCtx?.audioCtx;
  if (!audio) {
    return {update() {}, isAudible: () => false};
  }
  // Seconds of music that play on through a slow frame.
  openal.QUEUE_LOOKAHEAD = 0.5;
  const mix = openal.currentCtx.gain;
  mix.disconnect();
  mix.connect(new DynamicsCompressorNode(audio, LIMITER))
    .connect(new GainNode(audio, {gain: TRIM}))
    .connect(audio.destination);

  function update() {
    if (document.hidden && audio.state === "running") {
      audio.suspend();
    } else if (!document.hidden && ["suspended", "interrupted"].includes(audio.state) &&
               (navigator.userActivation?.hasBeenActive ?? true)) {
      audio.resume();
    }
  }

  document.addEventListener("visibilitychange", update);
  return {update, isAudible: () => audio.state === "running"};
}
