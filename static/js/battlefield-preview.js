// The GM's look at the players' view. It is a watcher's drawing, fetched again after each change.
"use strict";

const mapPreview = (() => {
  const PATIENCE_MS = 8000;
  const RETRY_MS = 2000;
  const part = (id) => document.getElementById(id);
  const LAYERS = { "map-marks": "map-their-marks", "map-tokens": "map-their-tokens" };
  let on = false;
  // The version of the table that is drawn, and the text that it came as.
  let drawn, text, asking;

  // From a map that players do not have yet, the GM's secrets are left out here.
  function copy(source) {
    for (const [from, to] of Object.entries(LAYERS)) {
      const layer = source?.querySelector(`#${from}`)?.cloneNode(true);
      for (const each of layer?.querySelectorAll(".secret, [data-secret], .map-arrow.foes, .map-stray") ?? []) each.remove();
      for (const each of layer?.querySelectorAll("[id]") ?? []) {
        for (const name of ["id", "data-turn"]) each.removeAttribute(name);
        each.classList.remove("selected", "inspected", "caught", "far");
      }
      part(to).replaceChildren(...(layer?.children ?? []));
    }
  }

  async function ask() {
    const version = fray.version();
    asking = true;
    const reply = await sending.ask(mapPost.routeOf("players"), {}, PATIENCE_MS);
    if (reply?.status !== 200) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    else if (on && part("map")) {
      if (reply.text !== text) copy(Object.assign(document.createElement("template"), { innerHTML: reply.text }).content);
      [drawn, text] = [version, reply.text];
    }
    asking = false;
    document.dispatchEvent(new Event("map:changed"));
  }

  function paint() {
    const map = part("map");
    for (const button of part("map-views").children) button.ariaPressed = (button.dataset.view === "theirs") === on;
    const shown = "shown" in map.dataset;
    if (!on || !shown) {
      [drawn, text] = [];
      copy(on ? part("map-field") : undefined);
    } else if (drawn !== fray.version() && !asking) ask();
    const ready = part("map-their-marks").hasChildNodes();
    map.classList.toggle("theirs", ready);
    part("map-fetching").hidden = !on || ready;
  }

  return { paint, open: (wanted) => (on = wanted) };
})();
