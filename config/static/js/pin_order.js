// The pinned situations of a session that is being assigned. The rows' order is what is sent.
(() => {
  const form = document.currentScript.closest("form");

  form.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("[data-move]");
    if (!button || detail > 1) return; // a double tap would land on the row that took its place
    const row = button.closest("li");
    const isEarlier = button.dataset.move === "earlier";
    const neighbour = isEarlier ? row.previousElementSibling : row.nextElementSibling;
    if (!neighbour) return;
    // The neighbour moves, because a row that is moved loses the focus.
    if (isEarlier) row.after(neighbour);
    else row.before(neighbour);
    form.dispatchEvent(new Event("input"));
  });

  // A situation has a box on its card and another in the list. They agree before the form is sent.
  form.addEventListener(
    "input",
    ({ target }) => {
      if (target.name !== "pinned") return;
      for (const box of form.querySelectorAll("[name=pinned]")) {
        if (box.value === target.value) box.checked = target.checked;
      }
    },
    true,
  );

  // The cards are redrawn folded, then unfolded, which would lose her place among them.
  let touched = null;
  let place = null;
  for (const name of ["click", "keydown"]) {
    form.addEventListener(name, ({ target }) => {
      touched = target.closest("#preview input[id], #preview button[id], #preview select[id]");
    });
  }
  form.addEventListener("htmx:beforeSwap", () => {
    const box = touched && document.getElementById(touched.id);
    place = box && { top: box.getBoundingClientRect().top, focus: document.activeElement.id };
  });
  window.addEventListener("htmx:afterSwap", () => {
    const box = place && document.getElementById(touched.id);
    if (!box) return;
    if (place.focus) document.getElementById(place.focus)?.focus({ preventScroll: true });
    window.scrollBy({ top: box.getBoundingClientRect().top - place.top, behavior: "instant" });
  });

  // The pins that came from the library are this session's now.
  form.addEventListener("submit", () => {
    if (!new URLSearchParams(location.search).has("pinned")) return;
    try {
      sessionStorage.removeItem(document.getElementById("pinned").dataset.store);
    } catch {
      // Storage is turned off, so it holds none.
    }
  });
})();
