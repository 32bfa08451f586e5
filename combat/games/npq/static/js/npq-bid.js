// A bid offers only the dice that the approach picked can pay for.
"use strict";

(() => {
  function limit(numbers) {
    const scores = [...numbers.closest("form").querySelectorAll("option:checked")];
    if (!scores.length) return;
    const pool = scores.reduce((sum, option) => sum + Number(option.dataset.score), 0);
    const most = Math.max(0, pool - numbers.dataset.spent);
    const radios = numbers.querySelectorAll("input");
    radios.forEach((radio, dice) => {
      radio.parentElement.hidden = dice > most;
      if (radio.checked && dice > most) radios[most].checked = true;
    });
  }

  const refresh = () => document.querySelectorAll("[data-spent]").forEach(limit);
  document.addEventListener("fray:drawn", refresh);
  document.addEventListener("change", refresh);
  refresh();
})();
