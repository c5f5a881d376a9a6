// Small habits that every page has.
(function () {
  "use strict";

  document.addEventListener("click", function (event) {
    const button = event.target.closest("[data-confirm]");
    if (button && !window.confirm(button.dataset.confirm)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }, true);

  // A fold-out menu closes after a choice, on a tap elsewhere, and on Escape.
  function closeMenus(keep) {
    document.querySelectorAll("details[data-closes][open]").forEach(function (menu) {
      if (menu === keep) return;
      if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
      menu.open = false;
    });
  }
  document.addEventListener("click", function (event) {
    const menu = event.target.closest("details[data-closes]");
    const isChoice = menu && event.target.closest("button:not([data-display])");
    // Only once the form is sent: htmx forgets which button was pressed when that loses the focus.
    if (isChoice) setTimeout(closeMenus, 0, null);
    else closeMenus(menu);
  });
  document.addEventListener("keydown", function (event) {
    if (event.key === "Escape") closeMenus(null);
  });
  // Left open, it could cover the control that Tab has gone on to.
  document.addEventListener("keyup", function (event) {
    if (event.key === "Tab") closeMenus(event.target.closest("details[data-closes]"));
  });

  // What was unfolded stays unfolded when htmx redraws it.
  let unfolded = [];
  document.addEventListener("htmx:beforeSwap", function () {
    unfolded = Array.from(document.querySelectorAll("details[id][open]"), (each) => each.id);
  });
  document.addEventListener("htmx:afterSwap", function () {
    unfolded.forEach(function (id) {
      const details = document.getElementById(id);
      if (details) details.open = true;
    });
    unfolded = [];
  });

  // htmx draws nothing for a request that fails.
  document.addEventListener("htmx:afterRequest", function (event) {
    const line = document.getElementById("not-sent");
    const answer = event.detail.xhr;
    if (!line) return;
    const isText = (answer.getResponseHeader("Content-Type") || "").startsWith("text/plain");
    line.hidden = answer.status < 400 || Boolean(answer.getResponseHeader("Sign-In-Again"));
    line.textContent = answer.status === 400 && isText ? answer.responseText : line.dataset.text;
    if (!line.hidden) line.scrollIntoView({ block: "nearest" });
  });

  // Over plain http, WebKit keeps even a no-store page for Back, which would show pupils' records
  // after signing out. Ask the server rather than reload, so that a half-filled form is kept.
  window.addEventListener("pageshow", async function (event) {
    if (!event.persisted || !document.getElementById("account")) return;
    const response = await fetch(location.href, { cache: "no-store" });
    if (response.redirected) location.replace(response.url);
    else if ([403, 404].includes(response.status)) location.reload();
  });

  // The clipboard API is missing over plain http; this older way works everywhere.
  document.addEventListener("click", function (event) {
    const button = event.target.closest("[data-copied]");
    if (!button) return;
    button.parentNode.querySelector("input").select();
    if (document.execCommand("copy")) button.textContent = button.dataset.copied;
  });

  document.querySelectorAll("input[data-most-files]").forEach(function (input) {
    input.addEventListener("change", function () {
      const tooMany = input.files.length > Number(input.dataset.mostFiles);
      input.setCustomValidity(tooMany ? input.dataset.tooMany : "");
    });
  });

  document.querySelectorAll("select[data-guess-zone]").forEach(function (select) {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const known = Array.from(select.options).some((option) => option.value === zone);
    if (known && select.value === "UTC") select.value = zone;
  });
})();
