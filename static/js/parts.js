// Compares a screen's text with the last, so that a push costs only as much as it changes.
"use strict";

const parts = (() => {
  // The server puts these around each row or log entry, and around the log.
  const [PART, ROUNDS] = ["<!--part-->", "<!--rounds-->"];
  const OPENING = /^<(\w+)[^>]*? id="([^"]+)"/;
  const ASKS = "form, [form], [hx-get], [hx-post]";
  // The text of each part on show, by its id.
  let shown = new Map();
  let last = [];

  // A part that a script has changed is no longer what its text says. No text holds a style.
  function forget(changes) {
    for (const { target, attributeName } of changes) {
      if (attributeName !== "style") for (let node = target; node; node = node.parentNode) shown.delete(node.id);
    }
  }

  const observer = new MutationObserver(forget);
  observer.observe(document.getElementById("table"), { subtree: true, childList: true, attributes: true, characterData: true });

  function onlyTalk(screen) {
    const [before, log, after] = screen.split(ROUNDS);
    const was = last;
    last = [before.replace(/data-version="\d+"/, ""), log, after];
    return last.every((text, place) => (text === was[place]) !== (place === 1));
  }

  // Its `html` has an empty stub for each part that is as before. Call `settle` once that is drawn.
  function compare(screen) {
    forget(observer.takeRecords());
    const next = new Map();
    const pieces = screen.split(PART).map((text, place, all) => {
      // A morph would compare each space between rows with all that follows it.
      if (place % 2 === 0) return text === " " && all[place + 1].startsWith("<li") ? "" : text;
      const [, tag, id] = OPENING.exec(text);
      const same = shown.get(id) === text && !next.has(id) && document.getElementById(id);
      next.set(id, text);
      return same ? `<${tag} id="${id}" data-stub></${tag}>` : text;
    });

    function settle() {
      shown = next;
      for (const { target, attributeName, addedNodes } of observer.takeRecords()) {
        for (const node of /^(hx-|form$)/.test(attributeName) ? [target] : addedNodes) {
          if (node.matches?.(ASKS) || node.querySelector?.(ASKS)) htmx.process(node);
        }
      }
    }

    return { html: pieces.join(""), onlyTalk: onlyTalk(screen), settle };
  }

  return { compare, isStub: (node) => node.hasAttribute?.("data-stub") };
})();
