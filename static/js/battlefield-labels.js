// Puts the tokens and their words over the drawing, so that no words cover a token or other words.
// It writes only their style, so a push can still skip a token that is as before.
"use strict";

const mapLabels = (() => {
  const GAP = 3;
  // Measuring on a canvas spares the page a layout at each push.
  const ruler = document.createElement("canvas").getContext("2d");
  const widths = new Map();
  const all = (selector) => [...document.getElementById("map-field").querySelectorAll(selector)];
  const boxAt = ([x, y], [width, height]) => [x - width / 2, y - height / 2, x + width / 2, y + height / 2];
  const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
  const pointOf = ({ dataset }) => (dataset.held ?? dataset.at).split(" ").map(Number);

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

  mapCamera.onFrame((view) => {
    const { pixels, pixel, outer, token: side } = view;
    const tokens = all(".map-token").map((token) => [token, pixels(pointOf(token))]);
    const taken = tokens.map(([, at]) => boxAt(at, [side + GAP, side + GAP]));
    const inView = (at) => at.every((value, axis) => value > 0 && value < outer[axis]);

    // The first free place for words that stand `reach` pixels from a point, in one of these ways.
    function place(words, at, reaches, ways, always) {
      const size = sizeOf(words, view);
      const places = reaches.flatMap((reach) => ways.map((way) => way.map((sign, axis) => at[axis] + sign * (reach + GAP + size[axis] / 2))));
      if (inView(at)) for (const each of places) each[0] = Math.min(Math.max(each[0], size[0] / 2), outer[0] - size[0] / 2);
      const free = (each) => Math.abs(each[1] - view.middle[1]) < view.room[1] / 2 && !taken.some((other) => overlap(boxAt(each, size), other));
      const found = places.find(free) ?? (always && places[0]);
      words.style.visibility = found ? "" : "hidden";
      if (found) taken.push(boxAt(found, size));
      return found || places[0];
    }

    const [below, above, right, left] = [[0, 1], [0, -1], [1, 0], [-1, 0]];
    function name([token, at]) {
      const words = token.lastElementChild;
      const found = place(words, at, [side / 2], [below, above], token.matches(".selected, .inspected"));
      put(token, at);
      put(words, found.map((value, axis) => value - at[axis]));
    }

    const urgent = ([token]) => token.matches(".selected, .inspected, .yours");
    tokens.filter(urgent).forEach(name);
    for (const note of all(".map-note:not([hidden])")) {
      // Outside a blast's circle if there is room, and else wherever there is some near its centre.
      const reaches = [(note.dataset.radius ?? 0) / pixel + GAP, ...[0.5, 1, 1.5, 2, 3, 4].map((steps) => steps * side)];
      const ways = [above, below, right, left, [-1, -1], [1, -1], [-1, 1], [1, 1]];
      put(note, place(note, pixels(pointOf(note)), reaches, ways, !note.dataset.radius));
    }
    tokens.filter((each) => !urgent(each)).forEach(name);
    for (const mark of all(".map-ping, #map-cursor[data-at]")) put(mark, pixels(pointOf(mark)));
  });

  return { pointOf };
})();
