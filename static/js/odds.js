// Starts a simulation when its element appears, follows it, and stops it when nobody looks.
"use strict";

customElements.define(
  "fray-odds",
  class extends HTMLElement {
    static POLL_MS = 400;
    static TIMEOUT_MS = 8000;
    static RETRIES = 5;
    // The address of the job that is running, and a count that makes older replies stale.
    following = "";
    turn = 0;

    connectedCallback() {
      this.form = this.querySelector("form");
      this.button = this.querySelector("button");
      this.form.addEventListener("change", () => this.send(this.form.action));
      this.form.addEventListener("submit", (event) => {
        event.preventDefault();
        this.send(this.following ? `${this.following}stop/` : this.form.action);
      });
      addEventListener("pagehide", this.leave);
      this.send(this.form.action);
    }

    disconnectedCallback() {
      removeEventListener("pagehide", this.leave);
      this.leave();
    }

    leave = () => {
      this.turn++;
      this.abandon(this.following);
      this.follow("");
    };

    abandon(job) {
      if (job) navigator.sendBeacon(`${job}stop/`, this.fields());
    }

    fields() {
      return new URLSearchParams(new FormData(this.form));
    }

    follow(job) {
      this.following = job;
      this.button.textContent = this.button.dataset[job ? "stop" : "again"];
    }

    async send(url) {
      const turn = ++this.turn;
      let report = await this.fetch(url, { method: "POST", body: this.fields() });
      if (!this.isConnected) this.abandon(report?.dataset.follow);
      while (turn === this.turn) {
        this.show(report);
        if (!this.following) return;
        report = null;
        for (let tries = 0; !report && tries < this.constructor.RETRIES; tries++) {
          await new Promise((resolve) => setTimeout(resolve, this.constructor.POLL_MS * 2 ** tries));
          if (turn !== this.turn) return;
          report = await this.fetch(this.following);
        }
      }
    }

    async fetch(url, options) {
      try {
        const reply = await fetch(url, { ...options, signal: AbortSignal.timeout(this.constructor.TIMEOUT_MS) });
        const template = Object.assign(document.createElement("template"), { innerHTML: await reply.text() });
        return template.content.querySelector("[data-report]");
      } catch {
        return null;
      }
    }

    show(report) {
      const place = this.querySelector(".report");
      // Keeping its height between two runs keeps the button under the pointer.
      place.style.minHeight = report?.dataset.follow ? `${place.offsetHeight}px` : "";
      place.replaceChildren(report ?? Object.assign(document.createElement("p"), { className: "notice error", textContent: this.dataset.failed }));
      this.follow(report?.dataset.follow ?? "");
      // A screen reader hears the result once, and not each step towards it.
      const parts = this.following ? [] : [...place.querySelectorAll("[data-announce], .notice")];
      this.querySelector("[role=status]").textContent = parts.map((part) => part.textContent).join(" ");
    }
  },
);
