// Keeps the screen current: by socket, by polling while there is none, or says that it is offline.
"use strict";

(() => {
  const SILENCE = 1000 * (2 * Number(fray.page.heartbeat) + 4);
  const POLL = 2500;
  const SHUT_OUT = 4403;
  let socket;
  let heard = 0;
  let live = false;
  let polling = false;

  const setLink = (state) => (document.body.dataset.link = state);

  function connect() {
    drop();
    const url = `${fray.page.url}live/?language=${document.documentElement.lang}`;
    heard = Date.now();
    try {
      socket = new WebSocket(location.origin.replace("http", "ws") + url);
    } catch {
      return;
    }
    socket.onmessage = ({ data }) => {
      heard = Date.now();
      live = true;
      if (data.startsWith("{")) {
        const { online, version } = JSON.parse(data);
        if (online) fray.showOnline(online);
        else if (version !== fray.version()) poll();
      } else fray.show(data);
      setLink("live");
    };
    socket.onclose = ({ code }) => {
      const wasLive = live;
      drop();
      if (code === SHUT_OUT) location.reload();
      else if (wasLive) poll();
    };
  }

  // A dead link may never finish closing, so it is forgotten first.
  function drop() {
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = undefined;
    live = false;
  }

  async function poll() {
    if (polling) return;
    polling = true;
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), 5000);
    let reached = false;
    try {
      const reply = await fetch(`${fray.page.url}screen/?shown=${fray.shown()}`, { signal: timeout.signal });
      if (reply.status === 404) location.reload();
      if (reply.status === 200) fray.show(await reply.text());
      reached = reply.ok;
    } catch {
      // Unreachable: said below.
    }
    clearTimeout(timer);
    polling = false;
    if (!live) setLink(reached ? "polling" : "offline");
  }

  function tick() {
    if (!socket || Date.now() - heard > (live ? SILENCE : 2 * POLL)) {
      if (live) setLink("polling");
      connect();
    }
    if (!live) poll();
  }

  function wake() {
    if (document.hidden) return;
    tick();
    poll();
  }

  setInterval(tick, POLL);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => {
    drop();
    setLink("offline");
  });
  connect();
})();
