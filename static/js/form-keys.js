// Back shows a page as it was left. A button pressed there is a new request, and not a retry.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  for (const field of document.querySelectorAll("[data-form-key]")) {
    field.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  }
});
