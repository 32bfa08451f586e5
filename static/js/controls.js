// Panels, keyboard shortcuts and other small conveniences of the table page.
"use strict";

(() => {
  const panel = document.getElementById("panel");
  const content = document.getElementById("panel-content");
  // The one on screen when the panel was asked for.
  let version;

  const openPanel = (url) => htmx.ajax("get", url, { source: content, target: content }).catch(() => {});

  content.addEventListener("htmx:beforeRequest", ({ target }) => target === content && (version = fray.version()));
  content.addEventListener("htmx:sendError", ({ target }) => target === content && fray.notify(sending.failed));
  content.addEventListener("htmx:afterOnLoad", ({ target, detail }) => {
    if (target !== content) return;
    if (detail.xhr.status === 200) showPanel();
    else fray.notify(sending.failed);
  });

  function showPanel() {
    panel.dataset.version = version;
    const heading = content.querySelector("h2");
    if (heading) panel.setAttribute("aria-label", heading.textContent);
    listShortcuts();
    fray.notify("");
    if (!panel.open) panel.showModal();
    const first = content.querySelector("[autofocus]");
    first?.focus();
    first?.select?.();
    document.dispatchEvent(new Event("fray:drawn"));
  }

  function shortcuts() {
    const keyed = [...document.querySelectorAll("#table [data-key]")].map((control) => [control.dataset.key, control]);
    const next = document.getElementById("next");
    return new Map(next ? [["n", next], ...keyed] : keyed);
  }

  function listShortcuts() {
    const list = document.getElementById("shortcuts");
    if (!list) return;
    for (const [key, control] of shortcuts()) {
      const item = list.appendChild(document.createElement("li"));
      item.appendChild(document.createElement("kbd")).textContent = key;
      item.append(" ", control.getAttribute("aria-label") ?? control.textContent);
    }
    const off = document.getElementById("shortcuts-off");
    off.checked = localStorage.shortcuts === "off";
    off.addEventListener("change", () => (localStorage.shortcuts = off.checked ? "off" : "on"));
  }

  document.addEventListener("click", ({ target }) => {
    const url = target.closest("[data-panel]")?.dataset.panel;
    if (url) openPanel(url);
    if (target.matches("input[readonly]")) target.select();
  });

  // A press on the backdrop lands on the dialog itself, outside its box.
  panel.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
    const box = panel.getBoundingClientRect();
    if (target === panel && (x < box.left || x > box.right || y < box.top || y > box.bottom)) panel.close();
  });
  panel.addEventListener("close", () => panel.open || content.replaceChildren());

  document.addEventListener("change", ({ target }) => target.closest("form[data-instant]")?.requestSubmit());

  document.addEventListener("fray:accepted", ({ target }) => {
    for (const menu of [target.closest("details"), ...target.querySelectorAll("details")]) menu?.removeAttribute("open");
    if (target.matches("#add-foes")) document.getElementById("next")?.focus();
  });

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (key === "Enter" && !event.shiftKey && "enterSends" in target.dataset) {
      event.preventDefault();
      target.form.requestSubmit();
    }
    if (key === "Escape" && target.closest("#add-foes")) target.blur();
    const typing = target.matches("input:not([type=radio], [type=checkbox]), select, textarea");
    const busy = typing || panel.open || event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (busy || !document.querySelector("#table.gm") || localStorage.shortcuts === "off") return;
    const control = shortcuts().get(key);
    if (key === "?") openPanel(fray.page.shortcuts);
    else if (!control) return;
    else if (control.matches("button, a")) control.click();
    else control.focus();
    event.preventDefault();
  });
})();
