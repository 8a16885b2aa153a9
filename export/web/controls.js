// What SDL does not do as a page should: sharing the keys with the browser, the pointer's lock,
// fullscreen, typing, the clipboard, and pausing.
"use strict";

function swarfControls(canvas, screens) {
  // Some browsers pass on the Escape that freed the pointer, which would close the pause menu.
  const ESCAPE_ECHO_MILLISECONDS = 200;
  const MOVING = /^(Key[WASD]|Space|Arrow)/;
  let wantsLock = false;
  let freeing = false; // the game itself has given up the lock
  let lostAt = -Infinity;
  let typed = "";

  const isLocked = () => document.pointerLockElement === canvas;

  // The engine pauses, and lets go of every key, when SDL loses the focus.
  function pause() {
    dispatchEvent(new Event("blur"));
    if (document.hasFocus()) {
      dispatchEvent(new Event("focus"));
    }
  }

  function isBrowsers(key) {
    const modified = key.ctrlKey || key.altKey || key.metaKey;
    const isModifier = ["Control", "Alt"].includes(key.key);
    const edits = (key.ctrlKey || key.metaKey) && ["a", "Backspace"].includes(key.key);
    return ["F5", "F6", "F12"].includes(key.code) ||
      (key.code === "Tab" && key.shiftKey && !isLocked()) ||
      (modified && !isModifier && !edits && !(isLocked() && MOVING.test(key.code)));
  }

  // SDL listens after this, and stops the default of every key that reaches it.
  addEventListener("keydown", key => {
    dispatchEvent(new Event("focus")); // whatever SDL was told, a page that gets keys has it
    const freesPointer = key.code === "Escape" &&
      (isLocked() || key.timeStamp - lostAt < ESCAPE_ECHO_MILLISECONDS);
    const shortcut = (key.ctrlKey || key.metaKey) && !key.getModifierState("AltGraph");
    if ([...key.key].length === 1 && !shortcut) {
      typed += key.key;
    }
    if (freesPointer) {
      document.exitPointerLock();
    }
    if (freesPointer || isBrowsers(key) || screens.covers()) {
      key.stopImmediatePropagation();
    } else {
      key.preventDefault();
    }
  }, true);

  addEventListener("paste", event => typed += event.clipboardData.getData("text"));

  function takeTyped() {
    const text = typed;
    typed = "";
    return text;
  }

  async function copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      screens.tell(SW_WORDS("This page may not copy. Select it from here: {1}", text));
    }
  }

  // A refusal needs no message: the hint asks for a click.
  const lock = () => canvas.requestPointerLock?.()?.catch(() => {});

  function lockPointer(wanted) {
    if (wanted !== wantsLock) {
      wantsLock = wanted;
      if (wanted) {
        lock();
      } else {
        free();
      }
    }
  }

  function free() {
    freeing = isLocked();
    document.exitPointerLock?.();
  }

  document.addEventListener("pointerlockchange", event => {
    if (isLocked()) {
      if (!wantsLock) {
        free();
      }
    } else if (freeing) {
      freeing = false;
    } else {
      lostAt = event.timeStamp;
      pause();
    }
  });
  canvas.addEventListener("mousedown", () => wantsLock && !isLocked() && lock());
  canvas.addEventListener("touchstart", () => canvas.focus());
  canvas.addEventListener("contextmenu", event => event.preventDefault());
  document.addEventListener("visibilitychange", pause);
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || pause());

  // The whole page, so that its messages still show.
  async function setFullscreen(wanted) {
    try {
      if (wanted) {
        await document.documentElement.requestFullscreen();
      } else if (document.fullscreenElement) {
        await document.exitFullscreen();
      }
    } catch {
      screens.tell(document.fullscreenEnabled ? SW_WORDS("Fullscreen needs a key or a click.")
                                              : SW_WORDS("Fullscreen is not allowed here."));
    }
  }

  function rumble(strength, seconds) {
    const [pad] = swarfPads().sort((a, b) => b.timestamp - a.timestamp);
    const effect = {duration: 1000 * seconds, strongMagnitude: strength, weakMagnitude: strength};
    pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
  }

  function hint() {
    return !document.hasFocus() ? SW_WORDS("Click to play")
      : wantsLock && !isLocked() ? SW_WORDS("Click to use the mouse") : "";
  }

  return {pause, lockPointer, setFullscreen, rumble, hint, takeTyped, copy};
}
