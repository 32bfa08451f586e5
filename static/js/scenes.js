// The dialog for a picture: takes the one that was dropped, and shows it.
"use strict";

(() => {
  const PREVIEW_HEIGHT = 140;

  async function check(box) {
    const [input, canvas] = [box.querySelector("[type=file]"), box.querySelector("canvas")];
    const [file] = input.files;
    const tooLarge = file?.size > box.dataset.megabytes * 2 ** 20;
    input.setCustomValidity(tooLarge ? box.dataset.tooLarge : "");
    fray.notify(input.validationMessage);
    // The server reads more kinds of file than a browser does.
    const picture = await createImageBitmap(file, { resizeHeight: PREVIEW_HEIGHT }).catch(() => {});
    canvas.hidden = !picture;
    if (picture) Object.assign(canvas, { width: picture.width, height: picture.height }).getContext("2d").drawImage(picture, 0, 0);
  }

  function take() {
    const box = document.getElementById("dropped");
    if (!box || !fray.dropped) return;
    const transfer = new DataTransfer();
    transfer.items.add(fray.dropped);
    box.querySelector("[type=file]").files = transfer.files;
    fray.dropped = undefined;
    check(box);
  }

  const panel = document.getElementById("panel-content");
  const inBox = (target) => target.closest("#dropped");
  panel.addEventListener("htmx:afterSettle", take);
  panel.addEventListener("change", ({ target }) => target.files && inBox(target) && check(inBox(target)));
  panel.addEventListener("htmx:confirm", (event) => {
    const box = inBox(event.target);
    // One use at a time, and none without a picture.
    if (box && (box.querySelector("[aria-busy]") || !box.querySelector("[type=file]").reportValidity())) event.preventDefault();
  });
  panel.addEventListener("fray:sent", ({ target }) => inBox(target) && fray.notify(inBox(target).dataset.sending, false));
  take();
})();
