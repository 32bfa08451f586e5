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
  let polled = 0;
  // When the screen was last known to be current, or 0 after a break.
  let current = 0;

  // Whether a screen that comes now is news, and not the catching up after a break.
  fray.following = () => !document.hidden && Date.now() - current < (live ? SILENCE : 3 * POLL);

  function setLink(state) {
    if (state !== "offline" && document.body.dataset.link === "offline") sending.hurry();
    document.body.dataset.link = state;
  }

  function connect() {
    drop();
    const url = `${fray.page.url}live/?language=${document.documentElement.lang}`;
    const since = fray.screens();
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
      } else fray.show(data, since);
      current = Date.now();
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
    if (live) current = 0;
    socket = undefined;
    live = false;
  }

  async function poll() {
    if (polling) return;
    polling = true;
    // After a gap, the same version may be another screen: older data may have been put back.
    const [shown, since] = [Date.now() - polled < 2 * POLL ? fray.shown() : "", fray.screens()];
    const reply = await sending.ask(`${fray.page.url}screen/?shown=${shown}`, {}, 2 * POLL);
    const reached = [200, 204].includes(reply?.status);
    [polling, polled] = [false, reached ? Date.now() : 0];
    if (reply?.status === 404) location.reload();
    if (reply?.status === 200) fray.show(reply.text, since);
    if (reached) document.dispatchEvent(new Event("fray:current"));
    current = reached ? Date.now() : 0;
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
    current = 0;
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
