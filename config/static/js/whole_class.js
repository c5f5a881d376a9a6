// Counting raised hands in a whole-class game: by keyboard, by a clicker's two keys, or on a pad.
// Counts are saved as she goes, and any that are not yet saved travel with the press on Next.
(() => {
  const SAVE_MS = 250;
  const ONWARD = ["Enter", " ", "ArrowRight", "ArrowDown", "PageDown"];
  const ADD_ONE = ["ArrowLeft", "ArrowUp", "PageUp"];
  const BEFORE_FIRST = -1;

  let step = null; // of the game, to which the rest belongs
  let at = BEFORE_FIRST;
  let isFresh = true; // the next key replaces this count, rather than adding to it
  let hasDigits = false; // she is at a keyboard, where ← should go back
  let timer = null;
  const unsaved = new Map(); // by place

  const counter = () => document.querySelector("[data-counts]");
  const fields = () => Array.from(counter()?.querySelectorAll("input") ?? []);
  const changes = () => Array.from(unsaved, ([place, value]) => `${place}=${value}`).join(" ");
  const pressNext = () => document.querySelector("[data-key=next]")?.click();

  function moveTo(place) {
    [at, isFresh] = [place, true];
    if (fields().some((field, index) => field === document.activeElement && index !== at)) {
      document.activeElement.blur();
      fields()[at]?.focus();
    }
    mark();
  }

  function mark() {
    fields().forEach((field, place) => {
      field.closest("[data-count]").classList.toggle("counting", place === at);
    });
  }

  function set(value) {
    fields()[at].value = value;
    note(at);
  }

  function note(place) {
    unsaved.set(place, fields()[place].value);
    isFresh = false;
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_MS);
  }

  // Quietly: a half-typed count may be refused, and Next will send it again and say why.
  function save() {
    const root = document.getElementById("live");
    const csrfmiddlewaretoken = root.querySelector("[name=csrfmiddlewaretoken]").value;
    const body = new URLSearchParams({ csrfmiddlewaretoken, do: `count ${step}`, text: changes() });
    const headers = { "HX-Request": "true" };
    fetch(root.dataset.commands, { method: "POST", body, headers }).catch(() => null);
  }

  // A count that is already given, such as the guesses made, is passed over.
  const nextToAsk = () =>
    fields().findIndex((field, place) => place > at && !("given" in field.dataset));

  function onRedrawn() {
    if (counter()?.dataset.counts !== step) {
      step = counter()?.dataset.counts;
      unsaved.clear();
      clearTimeout(timer);
      [at, isFresh, hasDigits] = [BEFORE_FIRST, true, false];
    }
    fields().forEach((field, place) => {
      if (unsaved.get(place) === field.defaultValue) unsaved.delete(place);
      if (unsaved.has(place) && field.value !== unsaved.get(place))
        field.value = unsaved.get(place);
    });
    mark();
  }

  // Answers with whether the key was for the count.
  function useKey(key) {
    const typed = isFresh ? "" : fields()[at].value;
    if (/^[0-9]$/.test(key)) {
      if (at === BEFORE_FIRST) moveTo(0);
      hasDigits = true;
      set((typed + key).slice(-3));
    } else if (key === "Escape" || (ONWARD.includes(key) && nextToAsk() < 0)) {
      pressNext();
    } else if (ONWARD.includes(key)) {
      moveTo(nextToAsk());
    } else if (at === BEFORE_FIRST) {
      return false;
    } else if (key === "Backspace" && fields()[at].value) {
      set(fields()[at].value.slice(0, -1));
    } else if (key === "Backspace" || (key === "ArrowLeft" && hasDigits)) {
      moveTo(at - 1);
    } else if (ADD_ONE.includes(key)) {
      set(Number(typed) + 1);
    } else {
      return false;
    }
    return true;
  }

  function onKey(event) {
    if (!counter() || event.altKey || event.ctrlKey || event.metaKey) return;
    const isOurs = counter().contains(event.target);
    const isTyping = event.target.closest("input, textarea, select, details[open]");
    const isPressing =
      ["Enter", " "].includes(event.key) && event.target.closest("a, button, summary");
    // Once she has begun to count, Enter is for the count, wherever the focus was left.
    if ((isTyping && !isOurs) || (isPressing && at === BEFORE_FIRST)) return;
    if (event.key === "Escape" && document.querySelector("details[data-closes][open]")) return;
    if ((event.repeat && ONWARD.includes(event.key)) || useKey(event.key)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }

  function onClick(event) {
    const button = event.target.closest("button");
    if (!button) return;
    if ("register" in button.dataset) {
      const ticked = button.closest("details").querySelectorAll("input:checked");
      button.dataset.text = Array.from(ticked, (each) => each.value).join(" ");
    } else if (!counter()) {
      return;
    } else if ("number" in button.dataset) {
      if (at === BEFORE_FIRST) moveTo(0);
      set(button.dataset.number);
      moveTo(nextToAsk() < 0 ? at : nextToAsk());
    } else if (button.dataset.key === "next") {
      clearTimeout(timer);
      button.dataset.text = changes();
    }
  }

  window.addEventListener("keydown", onKey, true);
  window.addEventListener("click", onClick, true);
  document.addEventListener("focusin", (event) => {
    const place = fields().indexOf(event.target);
    if (place >= 0 && place !== at) moveTo(place);
  });
  document.addEventListener("input", (event) => {
    if (fields().includes(event.target)) note(fields().indexOf(event.target));
  });
  document.addEventListener("feelroom:redrawn", onRedrawn);
  onRedrawn();
})();
