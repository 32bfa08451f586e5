// Shows the picture, its tiles and the fog. Each stays until the next has come, and a lost one is fetched again.
"use strict";

const mapGround = (() => {
  const RETRY_DELAYS = [500, 1000, 2000, 4000, 8000];
  const part = (id) => document.getElementById(id);
  const loaded = new WeakSet();
  // The images that the server lists. The GM's look at the players' view has a list of its own.
  const listed = (kind) => [...(part("map").matches(".theirs") ? part("map-their-marks") : part("map-marks")).querySelectorAll(`defs .${kind}`)];
  const nameOf = (image) => ["href", "x", "y", "width", "height"].map((name) => image.getAttribute(name)).join();
  let shown;

  function fetchInto(layer, wanted, misses = 0) {
    const image = wanted.cloneNode();
    image.removeAttribute("id");
    image.addEventListener("load", () => {
      loaded.add(image);
      if (part("map")) paint();
    });
    image.addEventListener("error", () => {
      setTimeout(() => image.isConnected && image.replaceWith(fetchInto(layer, image, misses + 1)), RETRY_DELAYS[misses] ?? RETRY_DELAYS.at(-1));
    });
    return layer.appendChild(image);
  }

  // Returns whether all that is wanted is on show.
  function fill(layer, wanted) {
    const names = new Map(wanted.map((image) => [nameOf(image), image]));
    const had = new Map([...layer.children].map((image) => [nameOf(image), image]));
    const current = [...names].map(([name, image]) => had.get(name) ?? fetchInto(layer, image));
    const ready = current.every((image) => loaded.has(image));
    for (const [name, image] of had) if (!names.has(name) && (ready || !loaded.has(image))) image.remove();
    return ready;
  }

  function paint() {
    const { dataset, classList } = part("map");
    const [tiles, veil] = [part("map-tiles"), part("map-veil")];
    // Nothing lingers of another map or scale, nor of the GM's picture in the players' view.
    const now = `${dataset.map} ${mapCamera.size()}`;
    if (shown?.map !== now) {
      veil.replaceChildren();
      veil.classList.remove("ready");
    }
    if (shown?.map !== now || (classList.contains("theirs") && !shown.theirs)) tiles.replaceChildren();
    shown = { map: now, theirs: classList.contains("theirs") };
    fill(tiles, listed("picture"));
    if (!fill(veil, listed("veil"))) return;
    // Until then, a player's grid would lie on the fog.
    veil.classList.add("ready");
    document.dispatchEvent(new Event("map:veiled"));
  }

  return { paint };
})();
