// NPQ's screens: what follows from the weapon and effort picked, before anything is sent.
"use strict";

(() => {
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  const picked = (form, name) => [...form.querySelectorAll(`[name=${name}]`)].findIndex((radio) => radio.checked);

  // The server works out the chance for every weapon and effort. This only picks one.
  function showChances(form) {
    const [weapon, effort] = [picked(form, "weapon"), picked(form, "effort")];
    for (const slot of form.querySelectorAll("[data-percents]")) {
      const chance = JSON.parse(slot.dataset.percents)[weapon]?.[effort] ?? null;
      slot.textContent = chance === null ? "" : percent.format(chance / 100);
    }
  }

  // The GM's primary button attacks with what the turn box shows.
  function arm(suggested, form) {
    if (!form || suggested?.elements._verb.value !== "attack") return;
    for (const name of ["weapon", "effort"]) suggested.elements[name].value = form.elements[name].value;
  }

  function refresh() {
    document.querySelectorAll(".npq-attack").forEach(showChances);
    arm(document.getElementById("suggested"), document.querySelector("#turn .npq-attack"));
  }

  document.addEventListener("fray:drawn", refresh);
  document.addEventListener("change", refresh);
  refresh();
})();
