// Zooms a pane that scrolls: by pinch, double tap, wheel and keys. Its style reads --zoom.
"use strict";

function zoomable(pane) {
  const picture = pane.matches(".handout-picture");
  const [MOST, STEP, DOUBLED] = picture ? [12, 1.6, 3] : [3, 1.25, 1.5];
  const TAP = { ms: 350, px: 30 };
  const spot = ({ clientX, clientY }) => [clientX, clientY];
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const between = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  let zoom = 1;
  let fingers, press, tap;

  function middle() {
    const { left, top, right, bottom } = pane.getBoundingClientRect();
    return picture ? between([left, top], [right, bottom]) : [left, top];
  }

  // What was under `from` ends under `to`.
  function zoomTo(wanted, from = middle(), to = from) {
    const before = pane.firstElementChild.getBoundingClientRect();
    zoom = Math.min(Math.max(wanted, 1), MOST);
    pane.style.setProperty("--zoom", zoom);
    pane.classList.toggle("zoomed", zoom > 1.01);
    const after = pane.firstElementChild.getBoundingClientRect();
    pane.scrollBy(after.x + ((from[0] - before.x) * after.width) / before.width - to[0], after.y + ((from[1] - before.y) * after.height) / before.height - to[1]);
  }

  const step = (direction) => zoomTo(zoom * STEP ** direction);

  // One finger scrolls, which the browser does better.
  function pinch(event) {
    const [was, now] = [fingers, event.touches.length === 2 && [...event.touches].map(spot)];
    fingers = now;
    if (!now) return;
    press = tap = undefined;
    if (event.cancelable) event.preventDefault();
    if (was) zoomTo((zoom * apart(...now)) / (apart(...was) || 1), between(...was), between(...now));
  }

  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) pane.addEventListener(type, pinch, { passive: false });

  pane.addEventListener("pointerdown", (event) => (press = event.isPrimary && spot(event)));
  pane.addEventListener("pointerup", (event) => {
    const [at, last] = [spot(event), tap];
    // A mouse's double click selects a word.
    const tapped = press && apart(press, at) < TAP.px && (picture || event.pointerType !== "mouse");
    const twice = tapped && last && event.timeStamp - last.time < TAP.ms && apart(last.at, at) < TAP.px;
    tap = tapped && !twice && { at, time: event.timeStamp };
    if (twice) zoomTo(pane.matches(".zoomed") ? 1 : DOUBLED, at);
  });
  pane.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
    if (picture && pointerType === "mouse" && buttons === 1) pane.scrollBy(-movementX, -movementY);
  });

  function wheel(event) {
    if (!picture && !event.ctrlKey) return;
    event.preventDefault();
    const turn = event.deltaY * (event.deltaMode || event.ctrlKey ? 10 : 1);
    zoomTo(zoom * Math.exp(-Math.min(Math.max(turn, -100), 100) / 400), spot(event));
  }

  pane.addEventListener("wheel", wheel, { passive: false });
  return step;
}
