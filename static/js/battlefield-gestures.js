// Turns fingers, the mouse and its wheel into taps, drags and moves of the camera.
"use strict";

const mapGestures = (() => {
  const { distance, metres, pan, zoomBy } = mapCamera;
  // A finger wobbles by this many pixels in a tap.
  const SLOP = 7;
  const field = () => document.getElementById("map-field");
  const middle = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const pointers = new Map();
  let gesture, listener;

  document.addEventListener("pointerdown", (event) => {
    if (!event.target.closest?.("#map-field") || event.button > 1) return;
    const at = [event.clientX, event.clientY];
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, at);
    field().setPointerCapture(event.pointerId);
    gesture?.drag?.cancel();
    const alone = pointers.size === 1 && event.button === 0;
    gesture = { from: at, point: metres(at), moved: !alone, drag: alone && listener.press(metres(at)) };
  });

  document.addEventListener("pointermove", ({ target, pointerId, pointerType, clientX, clientY }) => {
    if (!gesture && target.closest?.("#map-field")) listener?.hover(metres([clientX, clientY]));
    if (!pointers.has(pointerId) || !field()) return;
    const [before, at] = [[...pointers.values()], [clientX, clientY]];
    gesture.moved ||= distance(gesture.from, at) > SLOP;
    if (!gesture.moved) return;
    const after = [...pointers.set(pointerId, at).values()];
    if (gesture.drag) return gesture.drag.move(metres(at));
    if (pointerType === "touch" && scrollsPage()) return;
    pan(middle(before).map((was, axis) => was - middle(after)[axis]));
    if (after.length > 1) zoomBy(distance(...after) / (distance(...before) || 1), metres(middle(after)));
  });

  function lift({ type, pointerId, clientX, clientY }) {
    if (!pointers.delete(pointerId) || pointers.size) return;
    const { drag, moved, point } = gesture;
    gesture = undefined;
    if (!field()) return;
    if (type === "pointercancel") drag?.cancel?.();
    else if (!moved) listener.tap(point);
    else drag?.drop?.(metres([clientX, clientY]));
  }

  document.addEventListener("pointerup", lift);
  document.addEventListener("pointercancel", lift);

  // The builder is a long page, which a finger or a wheel scrolls unless it has work on the map.
  const inBuilder = () => Boolean(field().closest("#battlefield"));
  const scrollsPage = () => inBuilder() && !gesture.drag && !mapCamera.zoomed() && pointers.size < 2;

  function keepTouch(event) {
    if (gesture && event.cancelable && !scrollsPage()) event.preventDefault();
  }

  function wheel(event) {
    if (inBuilder() && !event.ctrlKey && document.activeElement !== field()) return;
    event.preventDefault();
    const turn = event.deltaY * (event.deltaMode || event.ctrlKey ? 10 : 1);
    zoomBy(Math.exp(-Math.min(Math.max(turn, -100), 100) / 400), metres([event.clientX, event.clientY]));
  }

  return {
    busy: () => Boolean(gesture),
    abandon() {
      pointers.clear();
      gesture = undefined;
    },
    // `press` returns a drag's `move`, `drop` and `cancel`, or nothing to let the map pan.
    listen(handlers) {
      listener = handlers;
      field().addEventListener("touchmove", keepTouch, { passive: false });
      field().addEventListener("wheel", wheel, { passive: false });
    },
  };
})();
