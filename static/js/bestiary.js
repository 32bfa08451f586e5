// Shows the text that is about to be copied: a hidden field cannot be selected.
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy-text]")) document.getElementById(target.dataset.copyText).hidden = false;
}, { capture: true });
