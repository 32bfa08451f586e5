// Posts to Fray, and tries again while there is no answer. Every command and map change goes here.
"use strict";

const sending = (() => {
  const RETRY_DELAYS = [300, 1000, 2000, 3000, 3000, 5000, 5000, 5000, 10000, 10000];
  const NO_ANSWER = [0, 502, 504];
  const COMMAND_MS = 8000;
  const UPLOAD_MS = 180000;
  const MAX_SEARCH = 80;
  const page = document.currentScript.dataset;
  let retrying = 0;

  const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36).padStart(7, "0")).join("");
  // Signing in, in another tab, replaces the token that this page was drawn with.
  const csrf = () => document.cookie.match(`(?:^|; )${page.csrfCookie}=([^;]+)`)?.[1] ?? page.csrf;

  async function attempt(url, body) {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), body instanceof FormData ? UPLOAD_MS : COMMAND_MS);
    try {
      const headers = { "HX-Request": "true", "X-CSRFToken": csrf() };
      const response = await fetch(url, { method: "POST", headers, body, signal: timeout.signal });
      return { status: response.status, text: await response.text() };
    } catch {
      return { status: 0, text: "" };
    } finally {
      clearTimeout(timer);
    }
  }

  // Resolves to the reply. `reason` is for one that holds no HTML with a notice of its own.
  async function post(url, body) {
    let reply = await attempt(url, body);
    if (NO_ANSWER.includes(reply.status)) {
      document.body.toggleAttribute("data-sending", ++retrying > 0);
      for (const delay of RETRY_DELAYS) {
        await new Promise((resolve) => setTimeout(resolve, delay));
        reply = await attempt(url, body);
        if (!NO_ANSWER.includes(reply.status)) break;
      }
      document.body.toggleAttribute("data-sending", --retrying > 0);
    }
    const reason = reply.text && !reply.text.includes("<") ? reply.text : page.failed;
    return { accepted: reply.status === 200, html: reply.text, reason };
  }

  // A command carries the version that its sender saw, and a key that only a retry repeats.
  function stamped(fields, version) {
    const body = new URLSearchParams(fields);
    body.set("_version", version);
    body.set("_key", newKey());
    return body;
  }

  // A pasted page is no search term, and would not fit an address.
  document.addEventListener("htmx:configRequest", ({ detail: { verb, formData } }) => {
    if (verb === "get" && formData.has("text")) formData.set("text", formData.get("text").slice(0, MAX_SEARCH));
  });

  return { post, stamped, failed: page.failed };
})();
