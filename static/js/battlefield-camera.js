// Which part of the map this screen shows, and the gestures made on it. Points are [x, y] in metres.
"use strict";

const mapCamera = (() => {
  const MAX_PIXELS_A_METRE = 120;
  const MARGIN = 16;
  // A finger wobbles by this many pixels in a tap.
  const SLOP = 7;
  const field = () => document.getElementById("map-field");
  const svg = () => document.getElementById("map-svg");
  const size = () => [Number(svg().dataset.width), Number(svg().dataset.height)];
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const pointers = new Map();
  let zoom = 1;
  let centre = [0, 0];
  // Metres to a pixel, and a token's radius in metres.
  let pixel = 1;
  let disc = 1;
  let gesture;
  let listener;

  function frame() {
    const { clientWidth, clientHeight } = field();
    if (Math.min(clientWidth, clientHeight) <= 2 * MARGIN) return;
    const [box, whole] = [[clientWidth, clientHeight], size()];
    const fit = Math.max(...whole.map((metres, axis) => metres / (box[axis] - 2 * MARGIN)));
    zoom = clamp(zoom, 1, Math.max(2, fit * MAX_PIXELS_A_METRE));
    pixel = fit / zoom;
    const seen = box.map((pixels) => pixels * pixel);
    centre = centre.map((at, axis) => {
      const slack = Math.max(0, (whole[axis] - seen[axis]) / 2 + (zoom > 1 ? 2 * MARGIN * pixel : 0));
      return clamp(at, whole[axis] / 2 - slack, whole[axis] / 2 + slack);
    });
    svg().setAttribute("viewBox", [...centre.map((at, axis) => at - seen[axis] / 2), ...seen].join(" "));
    const text = parseFloat(getComputedStyle(field()).fontSize);
    disc = clamp(0.7, 0.95 * text * pixel, 1.9 * text * pixel);
    // On the root, because a push rewrites every attribute of the map.
    document.documentElement.style.setProperty("--map-pixel", pixel);
    document.documentElement.style.setProperty("--map-disc", disc);
    const grid = document.getElementById("map-grid");
    grid?.toggleAttribute("hidden", grid.dataset.square / pixel < 5);
    showNames(text * pixel, centre[0] - seen[0] / 2, centre[0] + seen[0] / 2);
  }

  // A name that would cover a token or another name waits for a closer look.
  function showNames(line, left, right) {
    const tokens = [...svg().querySelectorAll(".map-token")].map((token) => [token, token.getAttribute("transform").match(/[\d.]+/g).map(Number)]);
    const taken = tokens.map(([, [x, y]]) => [x - disc * 0.8, y - disc * 0.8, x + disc * 0.8, y + disc * 0.8]);
    const urgent = ([token]) => token.matches(".selected");
    for (const [token, [x, y]] of [...tokens.filter(urgent), ...tokens.filter((each) => !urgent(each))]) {
      const name = token.querySelector(".map-name");
      const half = name.textContent.length * line * 0.29;
      const middle = left < x && x < right ? clamp(x, left + half, right - half) : x;
      name.setAttribute("x", (middle - x) / pixel);
      const box = [middle - half, y + disc + line * 0.2, middle + half, y + disc + line * 1.2];
      const free = urgent([token]) || !taken.some((other) => box[0] < other[2] && other[0] < box[2] && box[1] < other[3] && other[1] < box[3]);
      name.classList.toggle("crowded", !free);
      if (free) taken.push(box);
    }
  }

  function metres([x, y]) {
    const point = new DOMPoint(x, y).matrixTransform(svg().getScreenCTM().inverse());
    return [point.x, point.y];
  }

  function zoomBy(factor, around = centre) {
    const [before, from] = [pixel, centre];
    zoom *= factor;
    frame();
    centre = from.map((at, axis) => around[axis] + ((at - around[axis]) * pixel) / before);
    frame();
  }

  function pan(pixels) {
    centre = centre.map((at, axis) => at + pixels[axis] * pixel);
    frame();
  }

  function follow(point) {
    if (gesture) return;
    const reach = [field().clientWidth, field().clientHeight].map((pixels) => (pixels / 2 - 2 * MARGIN) * pixel);
    centre = centre.map((at, axis) => clamp(at, point[axis] - reach[axis], point[axis] + reach[axis]));
    frame();
  }

  const onField = (event) => event.target.closest?.("#map-field");
  const middle = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

  document.addEventListener("pointerdown", (event) => {
    if (!onField(event) || event.button > 1) return;
    const at = [event.clientX, event.clientY];
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, at);
    field().setPointerCapture(event.pointerId);
    gesture?.drag?.cancel();
    const alone = pointers.size === 1 && event.button === 0;
    gesture = { from: at, moved: !alone, drag: alone && listener.press(metres(at)) };
  });

  document.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (!pointers.has(pointerId) || !field()) return;
    const [before, at] = [[...pointers.values()], [clientX, clientY]];
    gesture.moved ||= distance(gesture.from, at) > SLOP;
    if (!gesture.moved) return;
    const after = [...pointers.set(pointerId, at).values()];
    if (gesture.drag) return gesture.drag.move(metres(at));
    pan(middle(before).map((was, axis) => was - middle(after)[axis]));
    if (after.length > 1) zoomBy(distance(...after) / (distance(...before) || 1), metres(middle(after)));
  });

  function lift({ type, pointerId, clientX, clientY }) {
    if (!pointers.delete(pointerId) || pointers.size) return;
    const { drag, moved, from } = gesture;
    gesture = undefined;
    if (!field()) return;
    if (type === "pointercancel") drag?.cancel?.();
    else if (!moved) listener.tap(metres(from));
    else drag?.drop?.(metres([clientX, clientY]));
  }

  document.addEventListener("pointerup", lift);
  document.addEventListener("pointercancel", lift);

  // A finger or a wheel that has nothing to do on the map scrolls the page.
  function keepTouch(event) {
    if (gesture && event.cancelable && (gesture.drag || zoom > 1 || pointers.size > 1)) event.preventDefault();
  }

  function wheel(event) {
    if (!onField(event) || !(event.ctrlKey || document.activeElement === field())) return;
    event.preventDefault();
    zoomBy(Math.exp(-clamp(event.deltaY * (event.deltaMode || event.ctrlKey ? 10 : 1), -100, 100) / 400), metres([event.clientX, event.clientY]));
  }

  const resizing = new ResizeObserver(() => field() && frame());
  let watched;

  return {
    distance,
    follow,
    pan,
    zoomBy,
    size,
    centre: () => centre,
    // How near a finger must come to a token: 22 pixels make a target of 44.
    reach: () => Math.max(disc * 1.2, 22 * pixel),
    // A token as it is drawn, with its edge.
    drawn: () => disc * 1.15,
    onMap: (point) => point.map((at, axis) => clamp(Math.round(at * 10) / 10, 0, size()[axis])),
    // `press` returns a drag's `move`, `drop` and `cancel`, or nothing to let the map pan.
    listen: (pressAndTap) => (listener = pressAndTap),
    frame() {
      if (watched !== field()) {
        resizing.disconnect();
        resizing.observe((watched = field()));
        watched.addEventListener("touchmove", keepTouch, { passive: false });
        watched.addEventListener("wheel", wheel, { passive: false });
      }
      frame();
    },
  };
})();
