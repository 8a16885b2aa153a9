// What Emscripten's OpenAL lacks: a limiter, and silence in a hidden tab.
"use strict";

function swarfSound(openal) {
  const LIMITER = {threshold: -3, knee: 0, ratio: 20, attack: 0.001, release: 0.15};
  const TRIM = 0.82; // takes back the gain that a compressor adds by itself
  // A compressor lets the start of a sudden peak through. This curve leaves samples alone up to
  // 0.8, and bends what is above that towards full scale.
  const CEILING = [0, 0.2, 0.4, 0.6, 0.8, 0.92, 0.96, 0.98, 0.99, 0.99, 0.99]; // inputs 0 to 2
  const audio = openal.currentCtx?.audioCtx;
  if (!audio) {
    return {update() {}, isAudible: () => false};
  }
  // Seconds of music that play on through a slow frame.
  openal.QUEUE_LOOKAHEAD = 0.5;
  const mix = openal.currentCtx.gain;
  const curve = [...CEILING.slice(1).reverse().map(level => -level), ...CEILING];
  mix.disconnect();
  mix.connect(new DynamicsCompressorNode(audio, LIMITER))
    .connect(new GainNode(audio, {gain: TRIM / 2})) // a curve spans the inputs from -1 to 1
    .connect(new WaveShaperNode(audio, {curve}))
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
