// The map's tools. The server draws the map; this adds what only this screen knows, after each push.
"use strict";

(() => {
  const { distance, onMap } = mapCamera;
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0.001 };
  // Key presses this close together are sent as one move.
  const KEY_PAUSE = 250;
  const part = (id) => document.getElementById(id);
  const all = (selector) => [...part("map").querySelectorAll(selector)];
  const gm = () => part("map").dataset.role === "gm";
  const tokenOf = (id) => part(`token-${id}`);
  const movable = (token) => token && "turn" in token.dataset;
  const stored = (element) => element.dataset.at.split(" ").map(Number);
  const figure = (metres) => metres.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 });
  const words = (name, values) => part("map").dataset[name].replace(/{(\w+)}/g, (_, key) => values[key]);
  // Where tokens are being taken, until the server has answered.
  const held = new Map();
  const position = (token) => held.get(token.dataset.id) ?? stored(token);
  const pings = new Set([...document.querySelectorAll(".map-ping")].map((ping) => ping.id));
  const missed = new Set(pings);
  let mapKey, tool, acting, cursor, sketch, inspected;
  let selected = "";
  // The GM's next tap moves the selected token or picks its target. A player's always does.
  let armed = false;
  const mover = () => (armed || !gm()) && tokenOf(selected);
  // The GM does not choose for a player on the map.
  const opposes = (token) => token && mover() && mover().dataset.side !== token.dataset.side && !("played" in mover().dataset);
  const attack = () => tool === "move" && opposes(tokenOf(inspected)) && mapAim.attack(selected, inspected);

  // Among tokens under a finger the nearest wins, but one's own is not lost under a neighbour.
  function tokenAt(point, { reach = mapCamera.reach(), prefer } = {}) {
    const gap = (token) => distance(position(token), point) - (token.dataset.id === prefer ? reach / 4 : 0);
    return all(".map-token").filter((token) => distance(position(token), point) <= reach).sort((a, b) => gap(a) - gap(b))[0];
  }

  function select(id, arm = false) {
    [selected, armed, inspected] = [id, arm, undefined];
    paint();
  }

  function hold(id, point) {
    held.set(id, onMap(point));
    paint();
  }

  async function move(id, pause = 0) {
    const [to, turn] = [held.get(id), tokenOf(id)?.dataset.turn];
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    const outdated = () => held.get(id) !== to;
    if (to && part("map")) await mapPost.change("move", { token: id, turn, x: to[0], y: to[1] }, outdated);
    if (!outdated()) held.delete(id);
    paint();
  }

  function placeBlast([x, y]) {
    const radius = part("map-radius").control;
    if (radius.reportValidity()) mapPost.change("blast", { token: selected, x, y, radius: radius.value });
  }

  // A tap moves or selects, and never attacks. With a token to move, all that looks like ground is ground.
  async function tapToMove(point) {
    const token = tokenAt(point, mover() ? { reach: mapCamera.drawn() } : {});
    if (!token) {
      if (!mover()) return select(gm() ? "" : selected);
      hold(selected, point);
      select(selected);
      return move(selected);
    }
    const { id } = token.dataset;
    // A second tap on a target takes that token up instead, if it can be moved.
    const aims = opposes(token) && !(id === inspected && movable(token));
    inspected = id;
    if (aims) await mapAim.lookUp(selected, id, true);
    if (inspected === id && movable(token) && !(aims && attack())) select(gm() && armed && id === selected ? "" : id, true);
    else paint();
  }

  function commit() {
    const button = attack();
    select(selected);
    part("map-field").focus({ preventScroll: true });
    if (button) button.click();
  }

  // Measuring, a zone and a blast's radius run from one point to another.
  function stretch(from, to, done) {
    sketch = { from, to, done };
    if (tool === "blast") part("map-radius").control.value = Math.min(Math.max(Math.round(distance(from, to) * 2) / 2, 0.5), part("map-radius").control.max);
    if (done && tool === "blast") placeBlast(from);
    if (done && tool === "zone") {
      const label = part("map-label").control;
      mapPost.change("zone", { label: label.value, x: from[0], y: from[1], x2: to[0], y2: to[1] }).then((accepted) => accepted && (label.value = ""));
    }
    if (done && tool !== "measure") sketch = undefined;
    paint();
  }

  function snapped(point) {
    const token = tool === "measure" && tokenAt(point);
    return token ? position(token) : onMap(point);
  }

  function tap(point) {
    const at = snapped(point);
    if (tool === "move") tapToMove(point);
    else if (tool === "ping") mapPost.change("ping", { x: at[0], y: at[1] });
    else if (tool === "blast") placeBlast(at);
    else if (tool && sketch && !sketch.done) stretch(sketch.from, at, true);
    else if (tool) stretch(at, at, false);
  }

  function press(point) {
    if (tool === "move") {
      const token = tokenAt(point, { prefer: selected });
      if (!movable(token)) return undefined;
      const [{ id }, from] = [token.dataset, position(token)];
      return {
        move(to) {
          [selected, armed, inspected] = [id, false, undefined];
          hold(id, from.map((at, axis) => at + to[axis] - point[axis]));
        },
        drop: () => move(id),
        cancel: () => held.delete(id) && paint(),
      };
    }
    if (!tool || tool === "ping") return undefined;
    const from = snapped(point);
    return { move: (to) => stretch(from, snapped(to), false), drop: (to) => stretch(from, snapped(to), true), cancel: () => pick(tool) };
  }

  function pick(name) {
    [tool, sketch, cursor, inspected] = [name, undefined, undefined, undefined];
    paint();
  }

  // On a phone, the sheet of moves rises over the lower half of the page.
  function uncover() {
    const { top, bottom } = part("map-field").getBoundingClientRect();
    if (top > 0 && bottom > part("move")?.getBoundingClientRect().top) part("map-field").scrollIntoView();
  }

  // A player follows their own token, and everyone the one whose turn has just come.
  function settleSelection() {
    const actors = mapAim.actors();
    if (acting !== actors[0] && movable(tokenOf(actors[0])) && !held.size) {
      [selected, armed, inspected] = [actors[0], false, undefined];
      uncover();
    }
    acting = actors[0];
    if (!movable(tokenOf(selected))) selected = (!gm() && all("[data-turn]")[0]?.dataset.id) || "";
  }

  // Returns what there is to say about the selected token's move.
  function paintTokens(circle) {
    for (const token of all(".map-token")) {
      token.setAttribute("transform", `translate(${position(token).join(" ")})`);
      token.classList.toggle("selected", token.dataset.id === selected);
      token.classList.toggle("inspected", token.dataset.id === inspected);
      token.classList.toggle("caught", Boolean(circle) && mapAim.inside(circle).includes(token.dataset.id));
    }
    for (const ring of all(".map-ring")) ring.classList.toggle("selected", ring.id === `ring-${selected}`);
    const [limit, trail] = part(`ring-${selected}`)?.children ?? [];
    if (!limit) return {};
    const [at, [x, y, allowed]] = [position(tokenOf(selected)), ["cx", "cy", "r"].map((name) => Number(limit.getAttribute(name)))];
    trail.setAttribute("x2", at[0]);
    trail.setAttribute("y2", at[1]);
    const gone = distance([x, y], at);
    return { gone, moved: words("moved", { distance: figure(gone), allowed }) };
  }

  function paintSketch() {
    const [shape, label] = part("map-sketch").children;
    part("map-sketch").toggleAttribute("hidden", !sketch);
    part("map-cursor").toggleAttribute("hidden", !cursor);
    if (cursor) part("map-cursor").setAttribute("transform", `translate(${cursor})`);
    if (!sketch) return "";
    const [{ from, to }, length] = [sketch, distance(sketch.from, sketch.to)];
    const shapes = {
      measure: `M${from}L${to}`,
      zone: `M${from}H${to[0]}V${to[1]}H${from[0]}z`,
      blast: `M${from}m${-length} 0a${length} ${length} 0 1 0 0-.001z`,
    };
    const sides = from.map((at, axis) => figure(Math.abs(at - to[axis]))).join(" × ");
    shape.setAttribute("d", shapes[tool]);
    label.setAttribute("transform", `translate(${to})`);
    return (label.firstElementChild.textContent = words("metres", { distance: tool === "zone" ? sides : figure(length) }));
  }

  function say(id, text) {
    if (part(id).textContent !== text) part(id).textContent = text;
  }

  function paintAttack() {
    const button = attack();
    part("map-attack").hidden = !button;
    if (!button) return;
    const { means, warning } = mapAim.describe(button);
    const who = all("[data-turn]").length > 1 ? [mover().dataset.name] : [];
    say("map-attack-target", words("attack", { name: tokenOf(inspected).dataset.name }));
    say("map-attack-means", [...who, ...means].join(" · "));
    say("map-attack-warning", warning);
    // So that the page can tell when it has changed meaning under a finger.
    part("map-attack").dataset.meaning = part("map-attack").textContent;
  }

  function paint() {
    const map = part("map");
    if (!map) return;
    map.hidden = false;
    if (mapKey !== map.dataset.map) [mapKey, tool, sketch, cursor] = [map.dataset.map, all("[data-tool=move]").length ? "move" : "", undefined, undefined];
    settleSelection();
    const circle = mapAim.circleOf(selected) ?? (gm() && mapAim.circleOf(""));
    const [{ gone, moved }, measured] = [paintTokens(circle), paintSketch()];
    for (const button of all("[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === tool);
    for (const option of all("[data-for]")) option.hidden = option.dataset.for !== tool;
    if (part("map-options")) {
      Object.assign(part("map-token"), { value: selected, hidden: part("map-token").length < 2 || !["move", "blast"].includes(tool) });
      part("map-back").hidden = !(tool === "move" && gone);
      part("map-clear").hidden = !(tool === "blast" && circle);
      const undeclared = circle && (circle.matches(".draft, .stale") || (tool === "blast" && !circle.dataset.owner));
      part("map-declare").hidden = !(undeclared && tokenOf(selected)?.matches("[data-blasts]"));
      paintAttack();
    }
    const names = circle && tool === "blast" && mapAim.inside(circle).map((id) => tokenOf(id).dataset.name);
    const caught = names && words(names.length ? "caught" : "nobody", { names: names.join(", ") });
    const about = (tokenOf(inspected) ?? tokenOf(selected))?.querySelector("title").textContent;
    say("map-status", measured || caught || (tool === "move" && [about, !inspected && moved].filter(Boolean).join(" · ")) || "");
    // A player who is out of the fight has nothing to move or aim.
    const idle = (name) => !gm() && !selected && ["move", "blast"].includes(name);
    for (const button of all("[data-tool=blast]")) button.disabled = idle("blast");
    say("map-hint", (!idle(tool) && all("[aria-pressed=true]")[0]?.dataset.hint) || "");
    mapAim.tick(selected, gm());
    mapCamera.frame();
    for (const ping of all(".map-ping")) {
      ping.toggleAttribute("hidden", missed.has(ping.id));
      if (!pings.has(ping.id)) mapCamera.follow(stored(ping));
      pings.add(ping.id);
    }
  }

  function change(name, { token = selected, zone = "" }) {
    held.delete(token);
    const owner = name === "blast/clear" && !mapAim.circleOf(token) ? "" : token;
    mapPost.change(name, { token: owner, turn: tokenOf(token)?.dataset.turn ?? "", zone });
    part("map-field").focus({ preventScroll: true });
  }

  function zoom(key) {
    mapCamera.zoomBy(ZOOMS[key]);
    if (tokenOf(selected)) mapCamera.follow(position(tokenOf(selected)));
  }

  function arrow(direction) {
    const step = Math.max(...mapCamera.size()) > 200 ? 5 : 1;
    const token = tokenOf(selected);
    const moving = tool === "move" && token;
    const from = (!moving && cursor) || (token ? position(token) : mapCamera.centre());
    const to = onMap(from.map((at, axis) => at + direction[axis] * step));
    cursor = moving ? undefined : to;
    if (moving) {
      hold(selected, to);
      move(selected, KEY_PAUSE);
    } else if (sketch && !sketch.done) stretch(sketch.from, to, false);
    else paint();
    mapCamera.follow(to);
  }

  document.addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event;
    if (target.id !== "map-field" || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS && (shiftKey || !tool)) mapCamera.pan(ARROWS[key].map((sign) => sign * 40));
    else if (key in ARROWS) arrow(ARROWS[key]);
    else if (key in ZOOMS) zoom(key);
    else if (key === "Enter" || key === " ") cursor ? tap(cursor) : tool === "move" || arrow([0, 0]);
    else if (key === "Backspace" && part(`ring-${selected}`)) change("back", {});
    else if (key === "Escape") tool === "move" ? select("") : pick(all("[data-tool=move]").length ? "move" : "");
    else return;
    event.preventDefault();
  });

  document.addEventListener("click", ({ target }) => {
    const { id, dataset } = target.closest("#map button") ?? {};
    if (id === "map-attack") commit();
    else if (id === "map-declare") mapAim.declare(selected);
    else if (dataset?.tool) pick(dataset.tool === tool && !part("map-options") ? "" : dataset.tool);
    else if (dataset?.zoom) zoom(dataset.zoom);
    else if (dataset?.do) change(dataset.do, dataset);
  });

  document.addEventListener("change", ({ target }) => {
    if (target.id === "map-token") select(target.value, true);
    if (target.id === "map-token" && selected) mapCamera.follow(position(tokenOf(selected)));
    if (target.form?.querySelector("[data-target]")) paint();
    const circle = target.closest("#map-radius") && mapAim.circleOf(selected);
    if (circle) placeBlast(["cx", "cy"].map((name) => circle.getAttribute(name)));
  });

  document.addEventListener("fray:accepted", ({ target }) => target.querySelector("[data-blast]") && part("map") && pick("move"));
  document.addEventListener("fray:drawing", ({ detail }) => detail.querySelector("#map")?.removeAttribute("hidden"));
  document.addEventListener("fray:drawn", () => {
    paint();
    if (part("map") && opposes(tokenOf(inspected))) mapAim.lookUp(selected, inspected)?.then(paint);
  });
  mapCamera.listen({ press, tap });
  paint();
})();
