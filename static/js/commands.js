// Sends the table's forms as commands, and shows what comes back.
"use strict";

(() => {
  const panel = document.getElementById("panel");
  // What each form is sending now, so that a second tap does not send it again.
  const underway = new WeakMap();

  function changed(field) {
    if (field.closest("#table")) return fray.edited(field);
    if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((o) => o.defaultSelected));
    if (["checkbox", "radio"].includes(field.type)) return field.checked !== field.defaultChecked;
    return field.value !== field.defaultValue;
  }

  async function send(form, url, fields) {
    const optional = [...form.querySelectorAll("[data-changed-only]")];
    const touched = new Set(optional.filter(changed).map((field) => field.name));
    for (const { name } of optional) if (!touched.has(name)) fields.delete(name);
    const contents = String(new URLSearchParams(fields));
    if (underway.get(form) === contents) return;
    const forgetEdits = fray.editsOf(form);
    const fromPanel = panel.contains(form);
    underway.set(form, contents);
    form.setAttribute("aria-busy", "true");
    const { accepted, html, reason } = await sending.post(url, sending.stamped(fields, fromPanel ? panel.dataset.version : fray.version()));
    underway.delete(form);
    form.removeAttribute("aria-busy");
    const notice = fray.show(html) ?? reason;
    if (accepted) {
      forgetEdits();
      if (fromPanel) panel.close();
      form.dispatchEvent(new Event("fray:accepted", { bubbles: true }));
    } else if (fromPanel) panel.dataset.version = fray.version();
    fray.notify(notice, !accepted);
  }

  // htmx gathers and checks a form's fields. A form with a target of its own is no command.
  document.addEventListener("htmx:beforeRequest", (event) => {
    const { elt, verb, path, formData } = event.detail.requestConfig;
    if (verb !== "post" || elt.hasAttribute("hx-target")) return;
    event.preventDefault();
    send(elt, path, formData);
  });

  // The primary button changes its meaning between the two clicks of a double click.
  document.addEventListener(
    "click",
    (event) => {
      if (event.detail > 1 && event.target.closest("#next")) event.preventDefault();
    },
    true,
  );
})();
