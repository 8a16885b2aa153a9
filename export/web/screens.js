// What the page shows over the game: its progress, messages that wait for an answer, and notices.
"use strict";

// A frame may be refused the pads.
function swarfPads() {
  try {
    return navigator.getGamepads().filter(Boolean);
  } catch {
    return [];
  }
}

function swarfScreens() {
  const NOTICE_MILLISECONDS = 10000;
  const PAD_MILLISECONDS = 40;
  const [canvas, cover, loading, bar, status, message, notice, hint] =
    ["canvas", "cover", "loading", "bar", "status", "message", "notice", "hint"]
      .map(id => document.getElementById(id));
  const notices = new Map(); // each line's timer
  let stopped = false;

  function show(part) {
    if (!stopped) {
      cover.hidden = !part;
      loading.hidden = part !== loading;
      message.hidden = part !== message;
    }
  }

  function progress(received, total) {
    const megabytes = bytes => (bytes / 1e6).toFixed(1);
    const percent = total ? Math.floor(100 * received / total) : 0;
    bar.ariaValueNow = percent;
    bar.firstChild.style.width = `${percent}%`;
    status.textContent = !total ? SW_WORDS("Loading")
      : received < total ? SW_WORDS("Loading {1} of {2} MB", megabytes(received), megabytes(total))
      : SW_WORDS("Starting");
    show(loading);
  }

  // Resolves when the button is pressed. With no `label` there is none.
  function ask(heading, text, label) {
    return new Promise(resolve => {
      if (stopped) {
        return;
      }
      const [title, words, button] = message.children;
      title.textContent = heading;
      words.textContent = text;
      button.textContent = label;
      button.hidden = !label;
      button.onclick = () => {
        progress(0, 0);
        resolve();
      };
      show(message);
      focus(button);
    });
  }

  // A message after which the game does not go on. The first one stays, since it names the cause.
  function stop(heading, text, label, act = () => location.reload()) {
    ask(heading, text, label).then(act);
    stopped = true;
  }

  // A frame must not take the keyboard from the page round it.
  function focus(element) {
    if (document.hasFocus()) {
      element.focus({preventScroll: true});
    }
  }

  function uncover() {
    show(null);
    if (cover.hidden) {
      focus(canvas);
    }
  }

  function tell(line) {
    const refresh = () => {
      notice.textContent = [...notices.keys()].join("\n");
      notice.hidden = notices.size === 0;
    };
    clearTimeout(notices.get(line));
    notices.set(line, setTimeout(() => notices.delete(line) && refresh(), NOTICE_MILLISECONDS));
    refresh();
  }

  function setHint(text) {
    if (hint.textContent !== text) {
      hint.textContent = text;
      hint.hidden = !text;
    }
  }

  // A player with only a pad answers with its first button.
  let wasDown = true;
  setInterval(() => {
    const asking = !cover.hidden && !message.hidden;
    const down = !asking || swarfPads().some(pad => pad.buttons[0]?.pressed);
    if (down && !wasDown && asking && !message.lastChild.hidden) {
      message.lastChild.click();
    }
    wasDown = down;
  }, PAD_MILLISECONDS);

  return {progress, ask, stop, uncover, tell, setHint,
          covers: () => !cover.hidden, stopped: () => stopped};
}
