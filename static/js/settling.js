// Ignores a tap or click on a control that was not there, with that meaning, a moment before.
"use strict";

(() => {
  const CONTROLS = "button, a[href], summary, [type=radio], [type=checkbox], label:has([type=radio], [type=checkbox]), #map-field";
  // What lies over other controls, and can go away.
  const COVERS = "dialog, #move, .reel.mine, #notice, .popup, .map-menu, .map-options, .map-flags";
  const WHOLES = "li, .step, button, svg, select";
  const NEAR_PX = 48;
  const REST_PX = 12;
  const MAX_VIEWS = 30;
  const panel = document.getElementById("panel");
  const moment = () => Number(fray.page.moment);
  // The screen as it was before each of its latest changes. The first is the page's arrival.
  let views = [{ at: performance.now(), controls: [], covers: [] }];
  let pointer, press, submitted;
  // The last press of a button in the GM's bar, while the mouse stays there.
  let resting;

  const inside = (box, { x, y }) => box.width > 0 && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  const near = (a, b, reach = NEAR_PX) => Boolean(a) && Math.hypot(a.x - b.x, a.y - b.y) <= reach;
  const boxOf = (element) => element.getBoundingClientRect();
  const controlAt = (target) => (target === panel ? panel : target.closest(CONTROLS));

  // Resolve and Undo post the same form each time, for another phase or another step.
  function meaning(control) {
    const context = control.closest("#actions form") ? [document.getElementById("status"), control.querySelector("small")] : [];
    return fray.meaning(control.control ?? control) + context.map((part) => part?.textContent.replace(/\s/g, ""));
  }

  // Call it just before a change. One that a press may cause concerns only the place pressed.
  function remember(byPress = false) {
    if (document.hidden) return;
    const view = { at: performance.now(), pointer, byPress, modal: panel.matches(":modal"), controls: [], covers: [] };
    const height = innerHeight;
    const inSight = (box) => box.width && box.bottom > 0 && box.top < height;
    const note = (control, box = boxOf(control)) => inSight(box) && view.controls.push([meaning(control), box]);
    // It looks inside nothing closed, and no row out of sight, so a long roster costs little more than a short one.
    (function look(parent) {
      for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
        if (parent.open === false && child.localName !== "summary") continue;
        if (child.matches(CONTROLS)) note(child);
        if (child.matches(COVERS)) view.covers.push([child, boxOf(child)]);
        if (!child.matches(WHOLES)) look(child);
        else if (inSight(boxOf(child))) for (const control of child.querySelectorAll(CONTROLS)) note(control);
      }
    })(document.body);
    views = [...views.slice(1 - MAX_VIEWS), view];
    // The moment starts once the change is drawn, however long that takes.
    queueMicrotask(() => (view.at = performance.now()));
  }

  function wasThere(control, view) {
    const again = near(view.pointer, press);
    // A mouse that has travelled since was aimed at what is there now. A finger's way is unknown.
    if (!again && (view.byPress || press.mouse)) return true;
    if (control === panel) return view.modal;
    if (again && view.modal && !panel.contains(control)) return false;
    if (view.covers.some(([cover, box]) => !cover.contains(control) && inside(box, press) && !inside(boxOf(cover), press))) return false;
    const [meant, now] = [meaning(control), boxOf(control)];
    // A touch just outside a control is given to it. On the map, each point means another place.
    const inPlace = (box) => (control.id === "map-field" ? ["x", "y", "width", "height"].every((side) => box[side] === now[side]) : (box.x === now.x && box.y === now.y) || inside(box, press));
    return view.controls.some(([was, box]) => was === meant && inPlace(box));
  }

  // The bar's buttons come and go. A mouse left on one means that one, however long it rests.
  const inBar = (control) => control?.closest("#actions") && control.closest("[id]").getAttribute("id");
  const shifted = (control) => near(resting, press, REST_PX) && inBar(control) && inBar(control) !== resting.button;

  const settled = (control) => !moment() || (!shifted(control) && views.every((view) => view.at < press.at - moment() || wasThere(control, view)));

  addEventListener(
    "pointerdown",
    (event) => {
      pointer = press = { x: event.clientX, y: event.clientY, at: event.timeStamp, mouse: event.pointerType === "mouse" };
      const control = controlAt(event.target);
      // The map and the panel's backdrop act on this event, and not on the click.
      press.early = control && !settled(control);
      if (press.early) event.stopPropagation();
      else {
        resting = press.mouse && inBar(control) ? { ...press, button: inBar(control) } : undefined;
        remember(true);
      }
    },
    true,
  );

  addEventListener(
    "click",
    (event) => {
      const control = controlAt(event.target);
      // A key or a script makes a click without a press.
      if (press && event.detail && control) {
        const command = control.type === "submit" && meaning(control);
        const twice = command && command === submitted?.command && press.at - submitted.at < moment();
        if (twice || press.early || !settled(control)) {
          event.preventDefault();
          event.stopPropagation();
          if (control !== panel) fray.blink(control);
        } else if (command) submitted = { command, at: press.at };
      }
      press = undefined;
    },
    true,
  );

  addEventListener(
    "pointermove",
    ({ clientX: x, clientY: y }) => {
      pointer = { x, y };
      if (!near(resting, pointer, REST_PX)) resting = undefined;
    },
    true,
  );
  // The press became a scroll.
  addEventListener("pointercancel", () => (views = views.filter((view) => !view.byPress)), true);
  for (const change of ["fray:drawing", "fray:closing", "htmx:beforeSwap", "cancel"]) addEventListener(change, () => remember(), true);
})();
