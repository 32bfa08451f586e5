// Marks a phone's Map tab while it holds a map that this player has not looked at.
"use strict";

(() => {
  const tab = document.querySelector("#tabs [value=map]");

  function mark() {
    const { map, new: word, shownNow } = document.getElementById("map")?.dataset ?? {};
    if (map && (document.body.dataset.tab === "map" || !tab.offsetParent)) sessionStorage.map = map;
    if (!map || sessionStorage.map === map) delete tab.dataset.new;
    else if (!tab.dataset.new) {
      tab.dataset.new = word;
      document.getElementById("heard").append(Object.assign(document.createElement("p"), { textContent: shownNow }));
    }
  }

  // Asking whether the tab shows lays the page out, so a map that is known is passed over.
  for (const change of ["fray:drawn", "fray:tab"]) {
    document.addEventListener(change, () => (tab.dataset.new || sessionStorage.map !== document.getElementById("map")?.dataset.map) && mark());
  }
  mark();
})();
