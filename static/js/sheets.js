// Adding a row to a formset, guarding what was typed, and printing a sheet.

function addRow(section) {
  const rows = section.querySelector(".parts");
  const blank = section.querySelector("template").innerHTML;
  rows.insertAdjacentHTML("beforeend", blank.replaceAll("__prefix__", rows.children.length));
  section.querySelector("[name$=-TOTAL_FORMS]").value = rows.children.length;
  rows.lastElementChild.querySelector("input:not([type=hidden]), select").focus();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add-row]")) addRow(target.closest("[data-rows]"));
  if (target.matches("[data-print]")) window.print();
});

// Leaving a form that was edited, or was refused, asks first. Ticking rows for an action is no edit.
const guarded = document.querySelector("[data-guard-edits]")?.closest("form");
let unsaved = Boolean(guarded && document.querySelector(".errornote, .sheet-form .notice.error"));
guarded?.addEventListener("input", ({ target }) => {
  if (target.matches("#action-toggle, [name=_selected_action], [name=action]")) return;
  unsaved = true;
  guarded.classList.add("edited");
});
guarded?.addEventListener("submit", () => { unsaved = false; });
window.addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});

// On a phone, the field that needs correcting may be several screens down.
document.querySelector(".entry [aria-invalid=true]")?.focus();
