// Drives a lesson from the keyboard. A presenter's clicker sends the same keys.
(() => {
  const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
  // A clicker can bounce, and the next step is on screen before the second press arrives.
  const REST_MS = 500;
  let pressedAt = 0;

  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const isPaging = ["PageUp", "PageDown"].includes(event.key);
    if (!isPaging && event.target.closest("input, select, textarea")) return;
    const wanted = event.shiftKey && event.key === "ArrowRight" ? "skip" : KEYS[event.key];
    const button = wanted && document.querySelector(`[data-key="${wanted}"]`);
    if (!button) return;
    event.preventDefault();
    if (event.repeat || Date.now() - pressedAt < REST_MS) return;
    pressedAt = Date.now();
    button.click();
  });

  // A command has one text, so a form of several numbers sends them joined. Any that are typed
  // and not yet saved travel with Next.
  function joinNumbers(event) {
    const form = document.querySelector("form[data-joins]");
    const button = event.target.closest("button[name=do]");
    if (!form || !button) return;
    const typed = Array.from(form.querySelectorAll("input[type=number]"), (each) => each.value);
    form.elements.text.value = typed.map((each) => each || "0").join(" ");
    if (button.dataset.key === "next")
      button.dataset.text = typed.some(Boolean) ? form.elements.text.value : "";
  }
  document.addEventListener("click", joinNumbers, true);
})();
