// Starts a simulation when its element appears, and stops it when nobody looks. htmx follows it.
"use strict";

customElements.define(
  "fray-odds",
  class extends HTMLElement {
    // How long a running job may give no answer.
    static PATIENCE_MS = 20000;

    connectedCallback() {
      this.form = this.querySelector("form");
      this.place = this.querySelector(".report");
      this.form.addEventListener("htmx:configRequest", ({ detail }) => {
        if (this.stopUrl && detail.triggeringEvent.type === "submit") detail.path = this.stopUrl;
      });
      this.addEventListener("htmx:beforeSwap", ({ detail }) => {
        this.height = this.place.offsetHeight;
        // A refusal is a report too, and a proxy's error page is not.
        detail.shouldSwap = detail.serverResponse.includes("data-report");
        if (!detail.shouldSwap) this.missed(detail.requestConfig);
      });
      for (const name of ["htmx:sendError", "htmx:timeout"]) this.addEventListener(name, ({ detail }) => this.missed(detail.requestConfig));
      this.addEventListener("htmx:afterSwap", () => (this.isConnected ? this.shown() : this.leave()));
      addEventListener("pagehide", this.leave);
      htmx.process(this);
      htmx.trigger(this.form, "change");
    }

    disconnectedCallback() {
      removeEventListener("pagehide", this.leave);
      this.leave();
    }

    // Empty unless a job is running.
    get stopUrl() {
      return this.place.querySelector("[data-report]")?.dataset.stop ?? "";
    }

    leave = () => this.stopUrl && navigator.sendBeacon(this.stopUrl, new URLSearchParams(new FormData(this.form)));

    missed(request) {
      if (request.verb === "get" && Date.now() - this.heard < this.constructor.PATIENCE_MS) return;
      this.place.replaceChildren(Object.assign(document.createElement("p"), { className: "notice error", textContent: this.dataset.failed }));
      this.shown();
    }

    shown() {
      const button = this.querySelector("button");
      this.heard = Date.now();
      // Keeping its height between two runs keeps the button under the pointer.
      this.place.style.minHeight = this.stopUrl ? `${this.height}px` : "";
      button.textContent = button.dataset[this.stopUrl ? "stop" : "again"];
      // A screen reader hears the result once, and not each step towards it.
      const parts = this.stopUrl ? [] : [...this.place.querySelectorAll("[data-announce], .notice")];
      this.querySelector("[role=status]").textContent = parts.map((part) => part.textContent).join(" ");
    }
  },
);
