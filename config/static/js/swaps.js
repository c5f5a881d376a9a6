// Redrawing one part of a live screen without disturbing the person who is using it.
(function () {
  "use strict";

  const before = new WeakMap();

  document.addEventListener("htmx:oobBeforeSwap", function (event) {
    const part = event.detail.target;
    const digest = event.detail.fragment.dataset.digest;
    if (digest && digest === part.dataset.digest) {
      event.detail.shouldSwap = false;
      return;
    }
    const focused = part.contains(document.activeElement) && document.activeElement !== part;
    Object.assign(part.dataset, event.detail.fragment.dataset);
    before.set(part, {
      focused: focused ? document.activeElement : null,
      unfolded: Array.from(part.querySelectorAll("details[id][open]"), (each) => each.id),
    });
    window.queueMicrotask(() => restore(part));
  });

  function restore(part) {
    const { focused, unfolded } = before.get(part);
    unfolded.forEach(function (id) {
      const details = document.getElementById(id);
      if (details) details.open = true;
    });
    if (focused && !focused.isConnected) moveFocus(part, focused);
    part.dispatchEvent(new CustomEvent("feelroom:redrawn", { bubbles: true }));
  }

  // To the same control if it is still there, or else to the start of what is being asked.
  function moveFocus(part, old) {
    const twin = Array.from(part.querySelectorAll(old.tagName)).find(function (each) {
      if (old.id) return each.id === old.id;
      if (old.tagName === "SUMMARY") return each.parentNode.id === old.parentNode.id;
      return old.value && each.value === old.value && each.dataset.text === old.dataset.text;
    });
    if (twin && old.type === "text") twin.value = old.value;
    if (twin) twin.focus({ preventScroll: true });
    if (document.activeElement !== twin) startOf(part).focus({ preventScroll: true });
  }

  // A pupil has one question. A teacher has many tables, and stays at the one that she was at.
  function startOf(part) {
    if (part.closest("#taps") || !part.firstElementChild) return document.querySelector("[data-takes-focus]");
    part.tabIndex = -1;
    return part;
  }
})();
