// The GM's Reveal and Cover: drawing a shape, showing it at once, and getting it to the server.
"use strict";

const mapFog = (() => {
  const { distance, onMap } = mapCamera;
  // In pixels: how near a corner must come to a grid line to land on it, and to another to be it.
  const SNAP = 6;
  const SAME = 12;
  const part = (id) => document.getElementById(id);
  const changed = () => document.dispatchEvent(new Event("map:changed"));
  const near = (a, b) => distance(a, b) <= SAME * mapCamera.pixel();
  const corners = ([left, top], [right, bottom]) => [[left, top], [right, top], [right, bottom], [left, bottom]];
  const pathOf = (outline, open) => `M${outline.join("L")}${open ? "h0" : "z"}`;
  const radius = () => (Math.max(...mapCamera.size()) * part("map-brush").control.value) / 200;
  const full = () => points.length >= part("map-shapes").dataset.points;
  // Shapes that the veil on screen does not show yet. Each is "sent", "lost" or "accepted".
  let strokes = [];
  // Each explains itself until it has been used.
  const used = new Set();
  let shape = "rectangle";
  // The shape being drawn, and where its next point would go.
  let points = [];
  let tool, next, veil;

  function snapped(point) {
    const [square, pixel] = [Number(part("map-svg").dataset.square), mapCamera.pixel()];
    if (shape === "brush" || square < 4 * SNAP * pixel) return onMap(point);
    const lines = point.map((at) => Math.round(at / square) * square);
    return onMap(point.map((at, axis) => (Math.abs(at - lines[axis]) <= SNAP * pixel ? lines[axis] : at)));
  }

  async function deliver(stroke) {
    stroke.state = "sent";
    const accepted = await mapPost.change(stroke.route, stroke.fields, () => stroke.withdrawn);
    stroke.state = { true: "accepted", false: "refused", undefined: "lost" }[accepted];
    changed();
  }

  const lost = () => strokes.filter(({ state }) => state === "lost");

  // What was lost goes first, since a later shape may lie on it.
  function send(route, fields, cover, outline, width = 0) {
    const stroke = { route, fields: mapPost.stamped({ cover: Number(cover), ...fields }), map: part("map").dataset.map, cover, path: pathOf(outline, width), width };
    [...lost(), stroke].forEach(deliver);
    strokes.push(stroke);
    changed();
  }

  function finish() {
    const outline = shape === "rectangle" ? corners(points[0], next) : points;
    const flat = shape === "rectangle" ? next.some((at, axis) => at === points[0][axis]) : shape === "polygon" && points.length < 3;
    [points, next] = [[], undefined];
    if (flat) return changed();
    used.add(shape);
    const width = shape === "brush" ? 2 * radius() : 0;
    send("fog", { points: outline.join(" "), ...(width && { radius: Math.max(width / 2, 0.1).toFixed(2) }) }, tool === "cover", outline, width);
  }

  // A stroke too long for one message goes on as another.
  function sweep(to) {
    if (full()) {
      const last = points.at(-1);
      finish();
      [points, next] = [[last], to];
    }
    if (distance(points.at(-1), to) >= radius() / 4) points.push(to);
  }

  function aim(point, byKey = false) {
    next = byKey ? point : snapped(point);
    if (shape === "brush" && points.length && byKey) sweep(next);
    if (shape === "brush" || points.length) changed();
  }

  // A key puts the brush down, and lifts it again. A finger dabs.
  function tap(point, byKey) {
    next = byKey ? point : snapped(point);
    const closes = (corner) => (byKey ? !distance(corner, next) : near(corner, next));
    if (!points.length) points = [next];
    else if (shape !== "polygon") return finish();
    else if (![points[0], points.at(-1)].some(closes)) points.push(next);
    else if (points.length > 2) return finish();
    if (full() || (shape === "brush" && !byKey)) finish();
    else changed();
  }

  // Under a polygon, a drag pans.
  function press(point) {
    if (shape === "polygon") return undefined;
    let begun = false;
    function move(to) {
      if (!begun) [begun, points] = [true, [snapped(point)]];
      next = snapped(to);
      if (shape === "brush" && points.length) sweep(next);
      changed();
    }
    function drop(to) {
      move(to);
      if (points.length) finish();
    }
    function cancel() {
      points = [];
      changed();
    }
    return { move, drop, cancel };
  }

  // Takes back the last corner, or else the last shape, whether or not the server has it yet.
  function back() {
    const last = strokes.findLast(({ state }) => state === "sent" || state === "lost");
    const { step } = part("map-fog-back").dataset;
    if (points.length) points = shape === "polygon" ? points.slice(0, -1) : [];
    else if (last) {
      strokes = strokes.filter((stroke) => stroke !== last);
      // It is not sent again, but one attempt may have got through.
      last.withdrawn = true;
      mapPost.change("fog/back", mapPost.stamped({ of: last.fields._key }));
    } else if (step) mapPost.change("fog/back", mapPost.stamped({ step }));
    changed();
  }

  function trace(element, { cover, path, width }) {
    const colour = cover ? "#fff" : "#000";
    const look = { d: path, fill: width ? "none" : colour, stroke: colour, "stroke-width": width };
    for (const each of Object.entries(look)) element.setAttribute(...each);
  }

  function paintStrokes() {
    strokes = strokes.filter(({ map, state }) => map === part("map").dataset.map && state !== "refused");
    const layer = part("map-strokes");
    for (const child of [...layer.children]) if (!strokes.some(({ element }) => element === child)) child.remove();
    for (const stroke of strokes.filter(({ element }) => !element?.isConnected)) {
      trace((stroke.element = layer.appendChild(document.createElementNS(layer.namespaceURI, "path"))), stroke);
    }
  }

  function outline() {
    if (shape === "brush") return next && { path: pathOf(points.length ? points : [next], true), width: 2 * radius(), look: "brush" };
    if (!points.length) return undefined;
    // A ring marks the first corner, which is all there is at first.
    const ring = (SAME / 2) * mapCamera.pixel();
    const start = `M${points[0]}m${-ring} 0a${ring} ${ring} 0 1 0 0-.001z`;
    if (shape === "polygon") return { path: `${start}M${[...points, next].join("L")}`, look: "shape" };
    const sides = next.map((at, axis) => Math.abs(at - points[0][axis]));
    return sides.some(Boolean) ? { path: pathOf(corners(points[0], next)), look: "shape", sides, at: next } : { path: start, look: "shape" };
  }

  // Returns what the map is to draw and say for the tool.
  function paint() {
    paintStrokes();
    const foggy = part("map-marks").querySelector(".veil") || strokes.length;
    for (const button of part("map-shapes").children) button.ariaPressed = button.dataset.shape === shape;
    part("map-brush").hidden = !tool || shape !== "brush";
    part("map-finish").hidden = !(tool && shape === "polygon" && points.length > 2);
    part("map-fog-start").hidden = !tool || Boolean(foggy);
    part("map-fog-back").ariaDisabled = !(points.length || strokes.length || part("map-fog-back").dataset.step);
    part("map-lost").hidden = !lost().length;
    const drawn = tool && outline();
    const draft = (points.length && drawn.path) || "";
    // Writing to the mask draws all the fog again.
    if (draft !== part("map-draft").getAttribute("d")) trace(part("map-draft"), { cover: tool === "cover", path: draft, width: drawn?.width ?? 0 });
    if (!tool) return {};
    const { hint } = (foggy || tool === "cover" ? part("map-shapes").querySelector("[aria-pressed=true]") : part("map-fog-start")).dataset;
    return { outline: drawn, hint, hinting: !used.has(shape) || !foggy };
  }

  document.addEventListener("map:veiled", () => {
    strokes = strokes.filter(({ state }) => state !== "accepted");
    paintStrokes();
    // Chromium does not draw a mask again when only a mask within it has changed.
    const mask = part("map-drawn");
    if (veil !== part("map-veil").firstChild) mask.prepend(mask.firstElementChild);
    veil = part("map-veil").firstChild;
  });

  document.addEventListener("click", ({ target }) => {
    const { id, dataset } = target.closest("#map button") ?? {};
    if (dataset?.shape) [shape, points] = [dataset.shape, []];
    else if (id === "map-finish") finish();
    else if (id === "map-fog-back") back();
    else if (id === "map-resend") lost().forEach(deliver);
    else if (dataset?.send) mapPost.change(dataset.send, mapPost.stamped(dataset.tokens ? { tokens: dataset.tokens } : {}));
    else return;
    changed();
    // A button that has gone would take the focus with it.
    if (!dataset.shape && id !== "map-fog-back") part("map-field").focus({ preventScroll: true });
  });

  return {
    aim,
    tap,
    press,
    back,
    paint,
    drawing: () => points.length > 0,
    all: (cover) => send("fog/all", {}, cover, corners([0, 0], mapCamera.size())),
    pick: (name) => ([tool, points, next] = [["reveal", "cover"].includes(name) ? name : "", [], undefined]),
  };
})();
