// Moves the waiting page on when its class's lobby opens.
(() => {
  const POLL_MS = 4000;
  // A page that has been left open for longer than a break asks less often.
  const EAGER_MS = 15 * 60 * 1000;
  const SLOW_POLL_MS = 15000;

  const shown = document.querySelector("[data-state]").dataset.state;
  const form = document.querySelector("form[data-sends-itself]");
  if (form) return form.submit();
  let lookedAt = Date.now();

  async function check() {
    if (document.hidden) return;
    try {
      const response = await fetch(`${location.pathname}?state`);
      // Not `reload`, which would send a refused form again.
      if (response.ok && (await response.text()) !== shown) location.replace(location.pathname);
    } catch {
      // It waits on until the network is back.
    }
  }

  function later() {
    const wait = Date.now() - lookedAt < EAGER_MS ? POLL_MS : SLOW_POLL_MS;
    // At random, so that a school's pages do not all ask at once.
    setTimeout(() => check().then(later), wait * (0.75 + Math.random() / 2));
  }

  document.addEventListener("visibilitychange", () => {
    lookedAt = Date.now();
    check();
  });
  later();
})();
