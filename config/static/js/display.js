// Display choices, as classes on <html>. This script blocks the page, so they hold from the first
// paint. Only a choice that differs from the system's is stored; the rest follow the system.
(function () {
  "use strict";

  const STORE = "feelroom-display";
  const SYSTEM = {
    "large-text": matchMedia("not all"), // the system's own text size already applies
    "high-contrast": matchMedia("(prefers-contrast: more)"),
    dark: matchMedia("(prefers-color-scheme: dark)"),
    still: matchMedia("(prefers-reduced-motion: reduce)"),
  };
  let chosen = {};
  // What the server gives the pupil whose turn it is. It is never stored, so it leaves with them.
  let givenNames = "";
  let given = {};

  function isOn(name) {
    if (name in given) return given[name];
    return name in chosen ? Boolean(chosen[name]) : SYSTEM[name].matches;
  }

  function apply() {
    Object.keys(SYSTEM).forEach((name) => document.documentElement.classList.toggle(name, isOn(name)));
    document.querySelectorAll("[data-display]").forEach(function (button) {
      button.setAttribute("aria-pressed", isOn(button.dataset.display));
    });
  }

  function load() {
    try {
      chosen = { ...JSON.parse(localStorage.getItem(STORE)) };
    } catch (error) {
      chosen = {};
    }
    apply();
  }

  function followPupil() {
    const names = document.querySelector("#turn [data-given]")?.dataset.given || "";
    if (names === givenNames) return;
    givenNames = names;
    given = Object.fromEntries(names.split(" ").map((name) => [name, true]));
    apply();
  }

  function flip(name) {
    if (name in given) {
      given[name] = !given[name];
      return apply();
    }
    chosen[name] = !isOn(name);
    if (chosen[name] === SYSTEM[name].matches) delete chosen[name];
    apply();
    try {
      localStorage.setItem(STORE, JSON.stringify(chosen));
    } catch (error) {
      // Storage is turned off: the choice lasts as long as the page.
    }
  }

  document.addEventListener("click", function (event) {
    const button = event.target.closest("[data-display]");
    if (button) flip(button.dataset.display);
    else if (event.target.closest("#display")) apply(); // its buttons are about to be seen
  });
  Object.values(SYSTEM).forEach((query) => query.addEventListener("change", apply));
  document.addEventListener("DOMContentLoaded", followPupil);
  document.addEventListener("feelroom:screen", followPupil);
  window.addEventListener("storage", load);
  load();
})();
