// Works the rule set's own controls from the map: `data-target` buttons and `data-blast` boxes.
"use strict";

const mapAim = (() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const actorOf = (control) => control.form.elements.actor?.value;
  const buttonFor = (actor, target, root) => all("[data-target]", root).find((each) => each.dataset.target === target && actorOf(each) === actor && !each.disabled);
  const circleOf = (owner) => all(".map-blast").find((circle) => circle.dataset.owner === owner);
  const inside = (circle) => circle.dataset.inside.split(" ").filter(Boolean);
  const blastForms = () => [...new Set(all("[data-blast]").map((box) => box.form))];
  // The circle that last ticked each form, so that a box changed by hand stays changed.
  const ticked = new WeakMap();

  // The GM's screen may keep a combatant's controls in a panel.
  async function fromPanel(actor) {
    const { aim } = document.getElementById("map").dataset;
    const panel = document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
    if (aim) await htmx.ajax("get", aim, { source: panel, target: panel, values: { member: actor } }).catch(() => mapPost.notify(sending.failed));
    panel.remove();
    return panel;
  }

  // Resolves to whether `actor` can attack now.
  async function target(actor, victim) {
    const shown = buttonFor(actor, victim);
    if (shown) return !shown.click();
    const button = buttonFor(actor, victim, await fromPanel(actor));
    if (!button) return false;
    mapPost.send(button.form.getAttribute("hx-post"), sending.stamped([...new FormData(button.form), [button.name, button.value]], fray.version()));
    return true;
  }

  // A form without an actor is one of the GM's tools, and takes the circle of `owner`.
  function tick(owner, gm) {
    for (const form of blastForms()) {
      const circle = circleOf(form.elements.actor?.value ?? owner) ?? (gm && circleOf(""));
      const state = circle ? circle.outerHTML : "";
      if (state === (ticked.get(form) ?? "")) continue;
      ticked.set(form, state);
      for (const box of all("[data-blast]", form)) {
        box.checked = Boolean(circle) && inside(circle).includes(box.dataset.blast);
        box.dispatchEvent(new Event("input", { bubbles: true }));
      }
      if (circle && form.closest("dialog")) form.closest("details")?.setAttribute("open", "");
    }
  }

  const blastForm = (actor) => blastForms().find((form) => form.elements.actor?.value === actor);

  function declare(actor) {
    if (blastForm(actor)) return blastForm(actor).requestSubmit();
    const opener = document.body.appendChild(document.createElement("button"));
    opener.dataset.panel = `${document.getElementById("map").dataset.aim}?member=${actor}`;
    opener.click();
    opener.remove();
  }

  return { target, tick, declare, blastForm, circleOf, inside, actors: () => all("#table [data-target]").map(actorOf) };
})();
