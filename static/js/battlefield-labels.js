// Puts the tokens and their words over the drawing, so that no words cover a token or other words.
// It writes only their style, so a push can still skip a token that is as before.
"use strict";

const mapLabels = (() => {
  const GAP = 3;
  const [BELOW, ABOVE, RIGHT, LEFT] = [[0, 1], [0, -1], [1, 0], [-1, 0]];
  const CORNERS = [[1, 1], [-1, 1], [1, -1], [-1, -1]];
  const SIDES = [BELOW, ABOVE, RIGHT, LEFT];
  // Measuring on a canvas spares the page a layout at each push.
  const ruler = document.createElement("canvas").getContext("2d");
  const widths = new Map();
  const field = () => document.getElementById("map-field");
  const all = (selector) => [...field().querySelectorAll(selector)];
  const boxAt = ([x, y], [width, height]) => [x - width / 2, y - height / 2, x + width / 2, y + height / 2];
  const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
  const clear = (box, others) => !others.some((other) => overlap(box, other));
  const pointOf = ({ dataset }) => (dataset.held ?? dataset.at).split(" ").map(Number);
  let hovered;

  function put(element, [x, y]) {
    element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }

  function sizeOf({ textContent }, { text, fontFamily }) {
    const key = `${text} ${textContent}`;
    if (!widths.has(key)) {
      ruler.font = `600 ${text}px ${fontFamily}`;
      // Figures are tabular on the page, and a canvas cannot be told so.
      widths.set(key, ruler.measureText(textContent.trim().replace(/\d/g, "0")).width);
    }
    return [widths.get(key) + text + 2, text * 1.4];
  }

  // Numbers lie above all tokens. Each takes a corner that no other has, off its neighbours if it can.
  function placeBadges(tokens, { text }) {
    const layer = document.getElementById("map-badges");
    const numbered = tokens.filter(({ number }) => number);
    while (layer.children.length > numbered.length) layer.lastChild.remove();
    const boxes = [];
    numbered.forEach((own, place) => {
      const badge = layer.children[place] ?? layer.appendChild(document.createElement("i"));
      const size = [text * Math.max(1.3, 0.5 + 0.6 * own.number.length), text * 1.3];
      const places = [0, 1, 2].flatMap((out) => [...CORNERS, ...SIDES].map((way) => way.map((sign, axis) => own.at[axis] + sign * (own.side * 0.4 + out * size[axis]))));
      const free = (at) => clear(boxAt(at, size), boxes);
      const neighbours = tokens.filter((other) => other !== own && overlap(other.box, boxAt(own.at, [2 * own.side, 2 * own.side]))).map(({ box }) => box);
      const found = places.slice(0, 4).find((at) => free(at) && clear(boxAt(at, [0, 0]), neighbours)) ?? places.find(free) ?? places[0];
      if (badge.textContent !== own.number) badge.textContent = own.number;
      badge.style.width = `${size[0]}px`;
      put(badge, found);
      boxes.push((own.badge = boxAt(found, size)));
    });
    return boxes;
  }

  mapCamera.onFrame((view) => {
    const { pixels, pixel, outer, token: usual } = view;
    const layer = field().closest(".theirs") ? "#map-their-tokens" : "#map-tokens";
    const tokens = all(`${layer} > *`).map((token) => {
      const [at, side] = [pixels(pointOf(token)), mapCamera.across(token)];
      return { token, at, side, box: boxAt(at, [side + GAP, side + GAP]), number: token.firstElementChild.dataset.n };
    });
    const bodies = tokens.map(({ box }) => box);
    const written = placeBadges(tokens, view);
    const inView = (at) => at.every((value, axis) => value > 0 && value < outer[axis]);

    // The first free place for words that stand `reach` pixels from a point, in one of these ways.
    // Those that are `needed` may cover a token, and still no other words.
    function place(words, at, reaches, ways, needed) {
      const size = sizeOf(words, view);
      const places = reaches.flatMap((reach) => ways.map((way) => way.map((sign, axis) => at[axis] + sign * (reach + GAP + size[axis] / 2))));
      if (inView(at)) for (const each of places) each[0] = Math.min(Math.max(each[0], size[0] / 2), outer[0] - size[0] / 2);
      const legible = (each) => clear(boxAt(each, size), written);
      const free = (each) => Math.abs(each[1] - view.middle[1]) < view.room[1] / 2 && legible(each) && clear(boxAt(each, size), bodies);
      const found = places.find(free) ?? (needed && places.find(legible));
      words.style.visibility = found ? "" : "hidden";
      if (found) written.push(boxAt(found, size));
      return found || places[0];
    }

    function name({ token, at, side, badge }, needed) {
      const words = token.lastElementChild;
      // Clear of its own number, which stands out a little.
      const reach = Math.max(side / 2, badge ? side * 0.4 + view.text * 0.65 - GAP + 0.5 : 0);
      const found = place(words, at, needed ? [reach, reach + view.text * 1.5] : [reach], SIDES, needed);
      token.style.setProperty("--face", `${side}px`);
      put(token, at);
      put(words, found.map((value, axis) => value - at[axis]));
    }

    for (const ping of all(".map-ping.live")) {
      const [x, y] = pixels(pointOf(ping));
      written.push(boxAt([x, y - usual / 2 - view.text * 1.4], sizeOf(ping, view)));
    }
    const urgent = ({ token }) => token === hovered || token.matches(".selected, .inspected, .yours");
    for (const each of tokens.filter(urgent)) name(each, true);
    for (const note of all(".map-note:not([hidden])")) {
      // Outside a blast's circle if there is room, and else wherever there is some near its centre.
      const reaches = [(note.dataset.radius ?? 0) / pixel + GAP, ...[0.5, 1, 1.5, 2, 3, 4].map((steps) => steps * usual)];
      put(note, place(note, pixels(pointOf(note)), reaches, [ABOVE, BELOW, RIGHT, LEFT, ...CORNERS], !note.dataset.radius));
    }
    for (const each of tokens) if (!urgent(each)) name(each, false);
    for (const mark of all(".map-ping, #map-cursor[data-at]")) put(mark, pixels(pointOf(mark)));
    // An arrow's head stops at the edge of a large token too.
    const sides = new Map(tokens.map(({ token, side }) => [token.dataset.id, side]));
    for (const arrow of all(".map-arrow")) arrow.lastElementChild.style.translate = `${((usual - (sides.get(arrow.dataset.to) ?? usual)) * pixel) / 2}px`;
  });

  // Pointing at a token brings out a name that had no room, and the others make way.
  document.addEventListener("pointerover", ({ target }) => {
    const token = target.closest(".map-token");
    if (token === hovered) return;
    const before = hovered;
    hovered = token?.lastElementChild.style.visibility ? token : undefined;
    if (before !== hovered && field()) mapCamera.frame();
  });

  return { pointOf };
})();
