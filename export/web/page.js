// Starts the game, and is the other end of engine/os/page.h.
"use strict";

var Module = {canvas: document.getElementById("canvas")};

(async () => {
  const LARGEST_REPLAY = 128 << 20;
  const LONGEST_OPTION = 80;
  const FRAME_SLACK_MILLISECONDS = 2;
  const HIDDEN_FRAME_MILLISECONDS = 50;
  // Sites add these to links and frames by themselves.
  const TRACKING = /^(utm_.*|.*clid|v|ref)$/;

  const {canvas} = Module;
  const screens = swarfScreens();
  const controls = swarfControls(canvas, screens);
  let storage, sound, dropped;
  let playing = false;
  let waiting = false; // for a download
  let unseen = false; // this frame
  let period = 0;
  let nextFrame = 0;

  // ?mode=arena&seed=7 is `arena --seed=7`. The engine knows which options are harmless.
  // #join=CODE joins a room on this page's own server, and can name no other.
  function readLink() {
    // Of a key that is repeated, the last counts: a second word could name a file, or a server.
    const query = new Map(new URLSearchParams(location.search));
    const code = new URLSearchParams(location.hash.slice(1)).get("join");
    const joining = code ? ["join", "", `--code=${code}`] : [];
    return [...query]
      .filter(([key, value]) => key && !TRACKING.test(key) && (key !== "mode" || value && !code))
      .map(([key, value]) => key === "mode" ? value : `--${key}=${value}`)
      .concat(joining)
      .map(word => word.replaceAll("\0", " ").slice(0, LONGEST_OPTION));
  }

  // Returns the name of the graphics device, or null without WebGL2.
  function probeGraphics() {
    const gl = document.createElement("canvas").getContext("webgl2");
    const names = gl?.getExtension("WEBGL_debug_renderer_info");
    const name = gl?.getParameter(names ? names.UNMASKED_RENDERER_WEBGL : gl.RENDERER);
    gl?.getExtension("WEBGL_lose_context")?.loseContext();
    return name ?? null;
  }

  // Ends the game as closing its window would, which keeps the run's score and replay.
  function leave() {
    if (playing) {
      playing = false;
      Module._sw_os_end_loop();
    }
    storage?.flush();
  }

  function crash(cause) {
    playing = false;
    controls.lockPointer(false);
    screens.stop(SW_WORDS("The game has stopped"),
                 SW_WORDS("Something went wrong: {1}", cause), SW_WORDS("Reload"));
    storage?.flush();
  }

  function fail(message) {
    if (!playing && Module.arguments.length > 0) {
      screens.stop(SW_WORDS("This link does not work"), message, SW_WORDS("Play without it"),
                   () => location.replace(location.pathname));
    } else {
      screens.stop(SW_WORDS("The game cannot go on"), message, SW_WORDS("Reload"));
    }
  }

  function end() {
    playing = false;
    controls.lockPointer(false);
    controls.setFullscreen(false);
    storage.flush();
    screens.stop(SW_WORDS("Thanks for playing"), "", SW_WORDS("Play again"));
  }

  function beginFrame() {
    const now = performance.now();
    if (screens.stopped() || now < nextFrame - FRAME_SLACK_MILLISECONDS) {
      return false;
    }
    nextFrame = Math.max(nextFrame + period, now);
    if (!playing) {
      playing = true;
      sound = swarfSound(Module.AL);
      if (!document.hasFocus()) {
        controls.pause();
      }
    }
    if (!waiting && screens.covers()) {
      screens.uncover();
    }
    sound.update();
    screens.setHint(controls.hint());
    return true;
  }

  // A hidden tab gets no frames and few timers, but a socket's messages still come. They keep a
  // run going that others share.
  function heard() {
    if (document.hidden && playing && !screens.stopped() && performance.now() >= nextFrame) {
      unseen = true;
      Module._sw_os_play_frame();
      unseen = false;
      nextFrame = performance.now() + HIDDEN_FRAME_MILLISECONDS;
    }
  }

  function download(path) {
    const link = document.createElement("a");
    // A dropped file has no folder, and keeps its name.
    link.download = path.replace(/.*\//, () => `${document.body.dataset.game}-`);
    try {
      link.href = URL.createObjectURL(new Blob([Module.FS.readFile(path)]));
    } catch {
      screens.tell(SW_WORDS("That file is no longer kept."));
      return;
    }
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    screens.tell(SW_WORDS("Downloading {1}", link.download));
  }

  async function drop([file, ...others]) {
    if (!playing || waiting) {
      throw new Error(SW_WORDS("can be watched only while the game is running"));
    }
    if (file.size > LARGEST_REPLAY) {
      throw new Error(SW_WORDS("is too large to be a replay"));
    }
    const bytes = new Uint8Array(await file.arrayBuffer().catch(() => {
      throw new Error(SW_WORDS("cannot be read"));
    }));
    if (others.length > 0) {
      screens.tell(SW_WORDS("Only the first file, {1}, is shown.", file.name));
    }
    // A run takes a frame to pause, and must have done so before the replay covers it.
    controls.pause();
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    // By its bare name in a folder of its own, which is how the engine's messages then speak of it.
    const name = file.name.replace(/^\.*$|\//g, "_");
    Module.FS.writeFile(name, bytes, {canOwn: true});
    dropped = name;
    canvas.focus();
  }

  function takeDropped() {
    const path = dropped;
    dropped = null;
    return path;
  }

  function prepareFiles() {
    storage.mount(Module.FS);
    Module.FS.mkdirTree("/dropped");
    Module.FS.chdir("/dropped");
  }

  addEventListener("dragover", event => event.preventDefault());
  addEventListener("drop", event => {
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    if (files.length > 0) {
      drop(files).catch(error => screens.tell(`${files[0].name}: ${error.message}`));
    }
  });
  addEventListener("pagehide", leave);
  // A link to a room, opened where the page is already.
  addEventListener("hashchange", () => location.hash.startsWith("#join=") && location.reload());
  // A pause keeps the run, and a hidden tab may be thrown away with no further event.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && playing && !screens.stopped()) {
      Module._sw_os_play_frame();
      storage.flush();
    }
  });
  addEventListener("pageshow", event => event.persisted && location.reload());
  // Errors of the browser's extensions come here too. The game's script is a blob.
  const isTrap = error => error instanceof WebAssembly.RuntimeError;
  addEventListener("error", ({error, filename, message}) =>
    (isTrap(error) || filename.startsWith("blob:")) && crash(message));
  addEventListener("unhandledrejection", ({reason}) => isTrap(reason) && crash(reason.message));
  canvas.addEventListener("webglcontextlost", () => {
    screens.stop(SW_WORDS("The graphics were lost"),
                 SW_WORDS("The browser took the graphics device away, as it does when a driver " +
                          "restarts or memory runs short. Your score so far is kept."),
                 SW_WORDS("Reload"));
    leave();
  });

  if (location.protocol === "file:") {
    screens.stop("This page needs a server", "A browser does not let a file load the game. Upload " +
                 "this folder, or run this in it and open http://localhost:8000:\n" +
                 "python3 -m http.server");
    return;
  }
  const renderer = probeGraphics();
  if (renderer === null) {
    screens.stop(SW_WORDS("This game needs WebGL2"),
                 SW_WORDS("This browser does not offer it. Turn on graphics acceleration in " +
                          "its settings, or try another browser."),
                 SW_WORDS("Try again"));
    return;
  }
  if (!window.WebAssembly || !window.DecompressionStream) {
    screens.stop(SW_WORDS("This browser is too old"),
                 SW_WORDS("The game needs WebAssembly and a browser from 2023 or later."));
    return;
  }
  if (matchMedia("(pointer: coarse)").matches && !matchMedia("(any-pointer: fine)").matches) {
    await screens.ask(SW_WORDS("This game needs a keyboard or a pad"),
                      SW_WORDS("It has no touch controls. Connect one, or open this page on a " +
                               "computer."),
                      SW_WORDS("I have one"));
  }

  screens.progress(0, 0);
  storage = await swarfStorage(document.body.dataset.game, screens.tell);
  Object.assign(Module, {
    arguments: readLink(),
    preRun: prepareFiles,
    onAbort: crash,
    page: {
      beginFrame, end, fail, download, takeDropped, heard,
      exists: () => true,
      address: () => location.origin + location.pathname,
      isHidden: () => unseen,
      limit: rate => period = 1000 / rate,
      tell: screens.tell,
      ignore: option => screens.tell(
        SW_WORDS("A link cannot set \"{1}\", so that is left out.", option.replace(/^-+/, ""))),
      lockPointer: wanted => controls.lockPointer(Boolean(wanted)),
      setFullscreen: controls.setFullscreen,
      isFullscreen: () => document.fullscreenElement,
      isAudible: () => sound?.isAudible(),
      rumble: controls.rumble,
      takeTyped: controls.takeTyped,
      copy: controls.copy,
      renderer: () => renderer,
    },
  });
  await swarfPacks({
    progress(received, total) {
      waiting = true;
      screens.progress(received, total);
    },
    finished: () => waiting = false,
    failed(message, retry) {
      waiting = true;
      screens.ask(SW_WORDS("The download failed"), message, SW_WORDS("Try again")).then(retry);
    },
  }).start(Module).catch(error => crash(error.message));
})();
