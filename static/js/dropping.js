// A picture dropped or pasted on the GM's table opens the dialog that asks what it is for.
"use strict";

for (const type of ["dragover", "drop", "paste"]) {
  document.addEventListener(type, (event) => {
    const { types, files } = event.dataTransfer ?? event.clipboardData;
    // Text copied from an office program comes with a picture of itself.
    if (!types.includes("Files") || (type === "paste" && types.includes("text/plain"))) return;
    if (document.querySelector("#panel[open]:not(:has(#scenes, #dropped))")) return;
    event.preventDefault();
    if (!files.length) return;
    fray.dropped = files[0];
    document.getElementById("drop").click();
  });
}
