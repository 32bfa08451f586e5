// Sends forms. Each gets the version its sender saw and a key, which only a retry repeats.
"use strict";

(() => {
  const RETRY_DELAYS = [300, 1000, 2000, 3000, 3000, 5000, 5000, 5000, 10000, 10000];
  const NO_ANSWER = [0, 502, 504];
  const panel = document.getElementById("panel");
  // What each form is sending now, so that a second tap does not send it again.
  const underway = new WeakMap();
  let retrying = 0;

  const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36).padStart(7, "0")).join("");
  const contents = (form, event) => new URLSearchParams(new FormData(form)) + `&${event?.submitter?.value}`;
  // Signing in, in another tab, replaces the token that this page was drawn with.
  const csrf = () => document.cookie.match(`(?:^|; )${fray.page.csrfCookie}=([^;]+)`)?.[1] ?? fray.page.csrf;

  function changed(field) {
    if (field.closest("#table")) return fray.edited(field);
    if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((o) => o.defaultSelected));
    if (["checkbox", "radio"].includes(field.type)) return field.checked !== field.defaultChecked;
    return field.value !== field.defaultValue;
  }

  document.addEventListener("htmx:confirm", (event) => {
    const { elt, verb, triggeringEvent } = event.detail;
    if (verb === "post" && underway.get(elt) === contents(elt, triggeringEvent)) event.preventDefault();
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "post") return;
    const optional = [...detail.elt.querySelectorAll("[data-changed-only]")];
    const touched = new Set(optional.filter(changed).map((field) => field.name));
    for (const { name } of optional) if (!touched.has(name)) detail.formData.delete(name);
    detail.formData.set("_version", panel.contains(detail.elt) ? panel.dataset.version : fray.version());
    detail.formData.set("_key", newKey());
    detail.headers["X-CSRFToken"] = csrf();
  });

  // The push often replaces the form before the reply comes, so this listens to the request.
  document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
    if (requestConfig.verb !== "post") return;
    const accepted = fray.sending(elt);
    const fromPanel = panel.contains(elt);
    underway.set(elt, contents(elt, requestConfig.triggeringEvent));
    elt.setAttribute("aria-busy", "true");
    xhr.addEventListener("loadend", async () => {
      const { status, text } = NO_ANSWER.includes(xhr.status) ? await retry(requestConfig) : { status: xhr.status, text: xhr.responseText };
      underway.delete(elt);
      elt.removeAttribute("aria-busy");
      const notice = fray.show(text) ?? (text && !text.includes("<") ? text : fray.page.failed);
      if (status === 200) {
        accepted();
        if (fromPanel) panel.close();
        elt.dispatchEvent(new Event("fray:accepted", { bubbles: true }));
      } else if (fromPanel) panel.dataset.version = fray.version();
      fray.notify(notice, status !== 200);
    });
  });

  async function retry({ path, formData }) {
    let reply = { status: 0, text: "" };
    document.body.toggleAttribute("data-sending", ++retrying > 0);
    for (const delay of RETRY_DELAYS) {
      await new Promise((resolve) => setTimeout(resolve, delay));
      const timeout = new AbortController();
      setTimeout(() => timeout.abort(), htmx.config.timeout);
      try {
        const headers = { "HX-Request": "true", "X-CSRFToken": csrf() };
        const response = await fetch(path, { method: "POST", headers, body: new URLSearchParams(formData), signal: timeout.signal });
        reply = { status: response.status, text: await response.text() };
      } catch {
        // Still unreachable.
      }
      if (!NO_ANSWER.includes(reply.status)) break;
    }
    document.body.toggleAttribute("data-sending", --retrying > 0);
    return reply;
  }

  // The primary button changes its meaning between the two clicks of a double click.
  document.addEventListener(
    "click",
    (event) => {
      if (event.detail > 1 && event.target.closest("#next")) event.preventDefault();
    },
    true,
  );
})();
