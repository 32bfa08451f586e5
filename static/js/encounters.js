// The encounter builder: searching the bestiary, and keeping what has not been saved.
"use strict";

(() => {
  const SEARCH_DELAY = 150;
  const form = document.getElementById("builder");
  const box = form.elements.text;
  const suggestions = document.getElementById("suggestions");
  const draft = `foes ${location.pathname}`;
  let unsaved = "unsaved" in form.dataset;
  let timer, searching;

  async function search() {
    searching?.abort();
    searching = new AbortController();
    try {
      // A pasted page is no search term, and would not fit an address.
      const query = new URLSearchParams({ text: box.value.slice(0, 80) });
      const reply = await fetch(`${suggestions.dataset.url}?${query}`, { signal: searching.signal });
      if (reply.ok) suggestions.innerHTML = await reply.text();
    } catch {
      // A typed name works without suggestions.
    }
  }

  form.addEventListener("input", ({ target }) => {
    unsaved ||= !target.closest("#more");
    if (target !== box) return;
    clearTimeout(timer);
    timer = setTimeout(search, SEARCH_DELAY);
  });

  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    const button = event.target.closest("[role=group]")?.querySelector("[data-enter]");
    if (!button || !event.target.matches("input, textarea")) return;
    event.preventDefault();
    button.click();
  });

  form.addEventListener("submit", ({ submitter }) => {
    unsaved = false;
    if (!submitter?.closest("#more")) sessionStorage.setItem(draft, box.value);
  });

  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

  box.value ||= sessionStorage.getItem(draft) ?? "";
  sessionStorage.removeItem(draft);
  form.querySelector("[aria-invalid=true]")?.focus();
  search();
})();
