// Runs in every page before its own scripts, and watches it from outside.
"use strict";

window.probe = {peak: 0, pads: [], drawn: 0, draws: false, contexts: [], step: 100};

// The game's clock goes by `step` milliseconds at each refresh, however busy the machine is.
{
  let now = 0;
  performance.now = () => now;
  (function refresh() {
    now += probe.step;
    requestAnimationFrame(refresh);
  })();
}

// Drawing in software takes most of the time, so it is left out until a test wants to look.
for (const name of ["drawArraysInstanced", "drawElementsInstanced", "blitFramebuffer"]) {
  const real = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...given) {
    probe.drawn++;
    if (probe.draws) {
      real.apply(this, given);
    }
  };
}

// Listens to whatever goes to the speakers.
{
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const ear = new AnalyserNode(this.context, {fftSize: 32768});
      const samples = new Float32Array(ear.fftSize);
      connect.call(this, ear);
      probe.contexts.push(this.context);
      setInterval(() => {
        ear.getFloatTimeDomainData(samples);
        probe.peak = samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), probe.peak);
      }, 200);
    }
    return connect.call(this, target, ...rest);
  };
}

navigator.getGamepads = () => probe.pads;

probe.frames = async count => {
  while (count-- > 0) {
    await new Promise(requestAnimationFrame);
  }
};

// Returns the next frame as a PNG, and how many colours it has.
probe.picture = async () => {
  probe.draws = true;
  await probe.frames(2);
  probe.draws = false;
  const canvas = document.getElementById("canvas");
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  return {colors: new Set(pixels).size, png: canvas.toDataURL().split(",")[1],
          error: canvas.getContext("webgl2").getError()};
};
