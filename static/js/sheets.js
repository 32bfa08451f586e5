// Adding a row to a formset, copying a stat block's text, and printing a sheet.

function addRow(section) {
  const rows = section.querySelector(".parts");
  const blank = section.querySelector("template").innerHTML;
  rows.insertAdjacentHTML("beforeend", blank.replaceAll("__prefix__", rows.children.length));
  section.querySelector("[name$=-TOTAL_FORMS]").value = rows.children.length;
  rows.lastElementChild.querySelector("input:not([type=hidden])").focus();
}

async function copyText(button) {
  const text = document.getElementById(button.dataset.copyText);
  text.select();
  // A plain-HTTP address on the local network has no clipboard API.
  const copied = await navigator.clipboard?.writeText(text.value).then(() => true, () => false);
  if (copied || document.execCommand("copy")) button.textContent = button.dataset.done;
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add-row]")) addRow(target.closest("[data-rows]"));
  if (target.matches("[data-copy-text]")) copyText(target);
  if (target.matches("[data-print]")) window.print();
});

// A double click on Save would add a form's new rows twice.
const REPEAT_MS = 2000;
let submitted = -REPEAT_MS;
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || !event.target.querySelector("[data-rows]")) return;
  if (event.timeStamp - submitted < REPEAT_MS) event.preventDefault();
  else submitted = event.timeStamp;
});

// On a phone, the field that needs correcting may be several screens down.
document.querySelector(".entry [aria-invalid=true]")?.focus();
