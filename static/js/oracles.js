// Keeps a new random table that was typed and not saved, in case its dialog is closed by a slip.
"use strict";

(() => {
  let draft;

  function restore() {
    const form = document.getElementById("new-oracle");
    if (!form || !draft || draft === form) return;
    for (const name of ["source", "name", "die"]) form.elements[name].value = draft.elements[name].value;
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("input", ({ target }) => (draft = target.closest("#new-oracle") ?? draft));
  document.addEventListener("fray:accepted", ({ target }) => target === draft && (draft = undefined));
  document.addEventListener("htmx:afterSettle", restore);
})();
