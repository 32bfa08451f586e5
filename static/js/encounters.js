// The encounter builder: keeping what has not been saved.
"use strict";

(() => {
  const form = document.getElementById("builder");
  const box = form.elements.text;
  const draft = `foes ${location.pathname}`;
  let unsaved = "unsaved" in form.dataset;

  form.addEventListener("input", ({ target }) => (unsaved ||= !target.closest("#more")));

  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    const button = event.target.closest("[role=group]")?.querySelector("[data-enter]");
    if (!button || !event.target.matches("input, textarea")) return;
    event.preventDefault();
    button.click();
  });

  form.addEventListener("submit", ({ submitter }) => {
    unsaved = false;
    // Playing the encounter adds what is in the box, as its own buttons do.
    if (!submitter?.closest("#more") && submitter?.name !== "cue") sessionStorage.setItem(draft, box.value);
  });

  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  // A page that Back kept alive shows the encounter as it was before it was sent.
  addEventListener("pageshow", ({ persisted }) => persisted && !unsaved && location.reload());

  box.value ||= sessionStorage.getItem(draft) ?? "";
  sessionStorage.removeItem(draft);
  form.querySelector("[aria-invalid=true]")?.focus();
})();
