// Pictures, sound and controls.
"use strict";

const {assert, test} = require("./support.js");

for (const mode of ["arena", "rush", "dungeon", "brawl", "breach"]) {
  test(`a link opens ${mode}, which draws`, async tab => {
    const quality = {arena: "high", breach: "medium"}[mode] ?? "low";
    await tab.open("scrapstorm", `?mode=${mode}&seed=7&bot&quality=${quality}&report&utm_id=1`);
    await tab.frames(60);
    await tab.expectPicture(mode);
    assert.ok(await tab.frame.isHidden("#notice"));
    const [report] = await Promise.all([tab.report(), tab.run(() => Module._sw_os_end_loop())]);
    assert.deepEqual([report.mode, report.seed], [mode, 7]);
    assert.ok(report.ticks >= 360);
  });
}

test("sound begins at the first click, never clips, and stops in a hidden tab", async tab => {
  // Playwright's own looks count as clicks, so the page tells this by itself.
  await tab.page.addInitScript(() => {
    const look = setInterval(() => {
      if (probe.drawn > 500) {
        clearInterval(look);
        console.log(`audio ${probe.contexts[0].state}`);
      }
    }, 50);
  });
  const told = tab.page.waitForEvent("console", line => line.text().startsWith("audio"));
  await tab.visit("starter", "?seed=7");
  assert.equal((await told).text(), "audio suspended");
  await tab.page.mouse.click(200, 100);
  await tab.until(() => probe.peak > 0.02);
  // Sound takes real time, in which the hero, standing idle, could die.
  const step = await tab.run(() => probe.step);
  await tab.freeze();

  await tab.run(async () => {
    const {audioCtx: audio, gain: mix} = Module.AL.currentCtx;
    // So loud and so sudden that it gets past a compressor alone.
    const din = new OscillatorNode(audio, {frequency: 110, type: "sawtooth"});
    din.connect(new GainNode(audio, {gain: 1000})).connect(mix);
    din.start();
    din.stop(audio.currentTime + 1);
    await new Promise(resolve => din.onended = resolve);
  });
  const peak = await tab.run(() => probe.peak);
  assert.ok(peak > 0.6 && peak <= 1, `the peak is ${peak}`);

  await tab.run(() => {
    Object.defineProperty(document, "hidden", {value: true});
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await tab.until(() => probe.contexts[0].state === "suspended");
  await tab.run(step => probe.step = step, step);
  await tab.quitFromPause();
});

test("a click locks the pointer, and Escape frees it and pauses", async tab => {
  await tab.open("scrapstorm", "?mode=arena&seed=7");
  const locked = wanted =>
    tab.until(wanted => Boolean(document.pointerLockElement) === wanted, wanted);
  await tab.page.mouse.click(200, 100);
  await locked(true);
  await tab.press("p");
  await locked(false);
  await tab.press("p");
  await locked(true);
  await tab.press("Escape");
  await locked(false);
  await tab.quitFromPause();
  await tab.keepPage("quit");
  await Promise.all([tab.page.waitForEvent("load"), tab.page.keyboard.press("Enter")]);
  await tab.playing();
});

test("the canvas follows its page, fullscreen and the frame limit", async tab => {
  const size = (width, height) => tab.until(([width, height]) => {
    const view = Module.canvas.getContext("webgl2").getParameter(WebGL2RenderingContext.VIEWPORT);
    return Module.canvas.width === width && Module.canvas.height === height && view[2] === width;
  }, [width, height]);
  const fullscreen = wanted =>
    tab.until(wanted => Boolean(document.fullscreenElement) === wanted, wanted);
  await tab.open("scrapstorm");
  await size(640, 360);
  await tab.page.setViewportSize({width: 400, height: 225});
  await size(800, 450);
  await tab.press("F11");
  await fullscreen(true);
  await tab.openSettings();
  await tab.press("ArrowDown", "Enter"); // Fullscreen
  await fullscreen(false);

  await tab.press("ArrowDown", "ArrowDown", "ArrowRight");
  assert.equal((await tab.saved(".config/scrapstorm/settings.json")).display.frame_limit, 30);
  await tab.expectPicture("settings");
  // On a clock of a display of 120 Hz, every fourth refresh is drawn.
  const drawn = await tab.run(async () => {
    let count = 0;
    probe.step = 1000 / 120;
    for (let refresh = 0; refresh < 40; refresh++) {
      const before = probe.drawn;
      await probe.frames(1);
      count += probe.drawn > before;
    }
    return count;
  });
  assert.ok(drawn >= 9 && drawn <= 12, `${drawn} of 40 were drawn`);
}, {viewport: {width: 320, height: 180}, deviceScaleFactor: 2});

test("a pad works the menus, and the page", async tab => {
  await tab.open("scrapstorm");
  await tab.run(async () => {
    const gamepad = {id: "Pad (STANDARD GAMEPAD)", index: 0, connected: true, mapping: "standard",
                     timestamp: 1, axes: [0, 0, 0, 0],
                     buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))};
    probe.pads = [gamepad];
    dispatchEvent(Object.assign(new Event("gamepadconnected"), {gamepad}));
    await probe.frames(4);
    const [up, south] = [12, 0];
    const tap = async button => {
      for (const value of [1, 0]) {
        gamepad.buttons[button] = {pressed: value > 0, value};
        gamepad.timestamp++;
        await probe.frames(3);
      }
    };
    await tap(up);
    await tap(south);
    probe.keepTapping = async () => tap(south).then(probe.keepTapping);
  });
  await tab.shows("#message", "Thanks for playing");
  await Promise.all([tab.page.waitForEvent("load"), tab.run(() => void probe.keepTapping())]);
});

test("in a frame, the game's keys scroll nothing and the browser keeps its own", async tab => {
  await tab.openFramed("starter", "?seed=7");
  assert.equal(await tab.frame.title(), "Ελένη's Starter");
  await tab.shows("#hint", "Click to play");
  await tab.page.mouse.click(10, 10);
  await tab.press("Enter"); // Resume
  await tab.press("Space", "ArrowDown", "PageDown", "End");
  await tab.page.mouse.wheel(0, 500);
  await tab.frames(10);
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
  await tab.expectPicture("starter");

  const kept = await tab.run(() => [
    ...[{code: "F5"}, {code: "F12"}, {code: "KeyR", ctrlKey: true}, {code: "KeyL", metaKey: true},
        {code: "KeyI", ctrlKey: true, shiftKey: true}, {code: "Digit2", altKey: true},
        {code: "KeyR"}]
      .map(key => new KeyboardEvent("keydown", {...key, bubbles: true, cancelable: true})),
    new MouseEvent("contextmenu", {cancelable: true}),
  ].map(event => Module.canvas.dispatchEvent(event)));
  assert.deepEqual(kept, [true, true, true, true, true, true, false, false]);

  const {name, bytes} = await tab.download("F2");
  assert.match(name, /\.png$/);
  assert.deepEqual([bytes.readUInt32BE(16), bytes.readUInt32BE(20)], [320, 180]);
});

for (const game of ["empty", "adventure", "quest"]) {
  test(`the ${game} project plays`, async tab => {
    await tab.open(game, "?seed=1");
    await tab.frames(10);
    await tab.expectPicture(game, 1000);
  });
}
