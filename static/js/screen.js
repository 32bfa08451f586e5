// Shows the HTML that the server sends, without disturbing what the person is doing.
"use strict";

const fray = (() => {
  const page = document.getElementById("page").dataset;
  const table = () => document.getElementById("table");
  const title = document.title;
  // What the person has typed or picked and not yet sent, by form and field.
  const edits = new Map();
  const loaded = new Set();
  let newest = table().outerHTML;
  let online = [];
  let move = table().dataset.move;
  let noticeTimer;

  // A form is the same form after a push if it posts the same command for the same combatant.
  function formKey(form) {
    const fixed = form.querySelectorAll("input[type=hidden]");
    const named = ["_verb", "actor", "member", "question"];
    return form.getAttribute("id") || [...fixed].filter((f) => named.includes(f.name)).map((f) => f.value).join();
  }

  function fieldKey(field) {
    const form = field.closest("form");
    const alike = [...form.querySelectorAll(`[name="${field.name}"]`)];
    const which = { radio: "", checkbox: field.value }[field.type] ?? alike.indexOf(field);
    return `${formKey(form)}|${field.name}|${which}`;
  }

  const FIELDS = "input:not([type=hidden]), select, textarea";
  const fieldsOf = (root) => root.querySelectorAll(`form :is(${FIELDS})[name]`);

  function applyEdits(root) {
    for (const field of fieldsOf(root)) {
      const edit = edits.get(fieldKey(field));
      if (edit === undefined) continue;
      if (field.type === "checkbox") field.toggleAttribute("checked", edit);
      else if (field.type === "radio") field.toggleAttribute("checked", edit === field.value && !field.disabled);
      else if (field.type === "textarea") field.textContent = edit;
      else if (field.options) for (const o of field.options) o.toggleAttribute("selected", o.value === edit);
      else field.setAttribute("value", edit);
    }
  }

  function parse(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    return template.content;
  }

  // What a field holds is not in its HTML, so a part with fields is always morphed.
  const unchanged = (old, next) => old.id && !old.matches(FIELDS) && !old.querySelector(FIELDS) && old.isEqualNode(next);

  const callbacks = {
    beforeAttributeUpdated: (name, element) => !(name === "open" && element.tagName === "DETAILS"),
    beforeNodeMorphed: (old, next) => !(old.id === "log" || old.hasAttribute?.("data-keep") || unchanged(old, next)),
  };

  // A morph may move nodes, and a screen reader would say them again. An entry's text never changes.
  function extendLog(entries) {
    const log = document.getElementById("log");
    const key = (entry) => entry.id + entry.matches(".undone");
    const wanted = new Set(entries.map(key));
    for (const entry of [...log.children]) if (!wanted.has(key(entry))) entry.remove();
    entries.forEach((entry, place) => {
      if (log.children[place]?.id === entry.id) return;
      document.getElementById(entry.id)?.remove();
      entry.classList.add("fresh");
      log.insertBefore(entry, log.children[place] ?? null);
    });
  }

  function draw() {
    const next = parse(newest).getElementById("table");
    const focused = document.activeElement;
    applyEdits(next);
    document.dispatchEvent(new CustomEvent("fray:drawing", { detail: next }));
    const entries = [...next.querySelector("#log").children];
    Idiomorph.morph(table(), next, { callbacks });
    extendLog(entries);
    htmx.process(table());
    // The control that was pressed has gone: keep a keyboard user near the next step.
    if (!focused.isConnected && document.activeElement === document.body) {
      table().querySelector("#next, #move button")?.focus({ preventScroll: true });
    }
    showOnline(online);
    showMove();
    loadNeeded();
    document.dispatchEvent(new Event("fray:drawn"));
  }

  // Returns the notice that came with the HTML, if any.
  function show(html) {
    const content = parse(html);
    const next = content.getElementById("table")?.dataset;
    if (!next) return undefined;
    if (next.epoch !== table().dataset.epoch) location.reload();
    else if (Number(next.version) > Number(table().dataset.version)) {
      newest = html;
      draw();
    }
    return content.getElementById("reply-notice")?.textContent ?? "";
  }

  // A screen can name scripts and styles that only it needs. Each is fetched once.
  function loadNeeded() {
    for (const url of [...table().querySelectorAll("[data-needs]")].flatMap((e) => e.dataset.needs.split(" "))) {
      if (loaded.has(url)) continue;
      loaded.add(url);
      const [tag, properties] = url.includes(".css") ? ["link", { rel: "stylesheet", href: url }] : ["script", { src: url, async: false }];
      document.head.append(Object.assign(document.createElement(tag), properties));
    }
  }

  function showOnline(seats) {
    online = seats;
    for (const seat of document.querySelectorAll("[data-seat]")) {
      seat.toggleAttribute("data-online", seats.includes(seat.dataset.seat));
    }
  }

  function showMove() {
    const now = table().dataset.move;
    document.title = now ? `● ${page.yourMove} · ${title}` : title;
    if (now && now !== move && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
    move = now;
  }

  function notify(text, isError = true) {
    for (const notice of document.querySelectorAll("#notice, #panel-notice")) notice.textContent = "";
    const notice = document.getElementById(document.getElementById("panel").open ? "panel-notice" : "notice");
    notice.classList.toggle("error", isError);
    notice.textContent = text;
    if (text) notice.scrollIntoView({ block: "nearest" });
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => (document.getElementById("notice").textContent = ""), 15000);
  }

  // The edits that a form holds now. Call the result once the server has accepted them.
  function editsOf(form) {
    const keys = [...fieldsOf(form)].filter((field) => !("lasting" in field.dataset)).map(fieldKey);
    const sent = keys.map((key) => [key, edits.get(key)]);
    return () => {
      const done = sent.filter(([key, value]) => edits.get(key) === value && edits.delete(key));
      if (done.length) draw();
    };
  }

  document.addEventListener("input", ({ target }) => {
    if (target.name && target.closest("#table form")) {
      edits.set(fieldKey(target), target.type === "checkbox" ? target.checked : target.value);
    }
  });
  document.getElementById("notice").addEventListener("click", () => notify(""));
  showMove();
  loadNeeded();

  return {
    page,
    show,
    showOnline,
    notify,
    editsOf,
    edited: (field) => edits.has(fieldKey(field)),
    version: () => Number(table().dataset.version),
    shown: () => `${table().dataset.epoch}-${table().dataset.version}`,
  };
})();
