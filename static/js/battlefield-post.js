// Sends changes to the map one at a time, so that a retry never overtakes a later move.
"use strict";

const mapPost = (() => {
  const RETRY_DELAYS = [0, 300, 1000, 2000, 3000, 5000, 5000, 10000];
  const NO_ANSWER = [0, 502, 504];
  const UPLOAD_MS = 180000;
  const COMMAND_MS = 8000;
  const map = () => document.getElementById("map");
  // The encounter builder has no table around its map.
  const atTable = typeof fray !== "undefined";
  let last = Promise.resolve();
  // The builder's set-up form as the latest reply drew it.
  let setup;

  function csrf() {
    if (!atTable) return document.querySelector("#battlefield [name=csrfmiddlewaretoken]").value;
    return document.cookie.match(`(?:^|; )${fray.page.csrfCookie}=([^;]+)`)?.[1] ?? fray.page.csrf;
  }

  function notify(text) {
    if (atTable) return fray.notify(text);
    const notice = Object.assign(document.getElementById("map-notice"), { textContent: text, hidden: !text });
    if (text) notice.scrollIntoView({ block: "nearest" });
  }

  // Returns the notice that came with the HTML, or nothing if it holds no map.
  function show(html) {
    if (atTable) return fray.show(html);
    const reply = Object.assign(document.createElement("template"), { innerHTML: html }).content;
    const next = reply.getElementById("map");
    if (next) {
      setup = reply.getElementById("map-setup");
      next.hidden = false;
      Idiomorph.morph(map(), next, { callbacks: { beforeNodeMorphed: (old) => !(old.dataset && "keep" in old.dataset) } });
      document.dispatchEvent(new Event("fray:drawn"));
    }
    return reply.getElementById("reply-notice")?.textContent;
  }

  async function deliver(url, body, failed) {
    let reply = { status: 0, text: "" };
    for (const delay of RETRY_DELAYS) {
      if (delay) {
        document.body.toggleAttribute("data-sending", true);
        await new Promise((resolve) => setTimeout(resolve, delay));
      }
      const timeout = new AbortController();
      const timer = setTimeout(() => timeout.abort(), body instanceof FormData ? UPLOAD_MS : COMMAND_MS);
      try {
        const headers = { "HX-Request": "true", "X-CSRFToken": csrf() };
        const response = await fetch(url, { method: "POST", headers, body, signal: timeout.signal });
        reply = { status: response.status, text: await response.text() };
      } catch {
        // Unreachable: try again.
      }
      clearTimeout(timer);
      if (delay) document.body.toggleAttribute("data-sending", false);
      if (!NO_ANSWER.includes(reply.status)) break;
    }
    const notice = show(reply.text) || (reply.text && !reply.text.includes("<") ? reply.text : failed);
    notify(reply.status === 200 ? "" : notice);
    return reply.status === 200;
  }

  // Resolves to whether it was accepted. What is `outdated` when its turn comes is not sent.
  function send(url, body, outdated) {
    const { failed } = map().dataset;
    const attempt = () => outdated?.() || deliver(url, body, failed);
    return (last = last.then(attempt, attempt));
  }

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (form.id !== "map-setup") return;
    event.preventDefault();
    if (form.hasAttribute("aria-busy") || !map()) return;
    if (form.elements.picture.files[0]?.size > form.dataset.megabytes * 2 ** 20) return notify(form.dataset.tooLarge);
    form.setAttribute("aria-busy", "true");
    const accepted = await send(`${map().dataset.post}setup/`, new FormData(form));
    form.removeAttribute("aria-busy");
    if (accepted && atTable) form.closest("dialog")?.close();
    else if (accepted && setup) {
      form.replaceWith(setup);
      document.getElementById("map-field").focus();
    }
  });

  return {
    send,
    notify,
    change: (name, fields, outdated) => send(`${map().dataset.post}${name}/`, new URLSearchParams({ map: map().dataset.map, ...fields }), outdated),
  };
})();
