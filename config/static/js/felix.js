// Felix's screens: the letter counter, and enlarging a picture.
(function () {
  "use strict";

  const byId = (id) => document.getElementById(id);
  const stage = byId("stage");

  // Counting letters, with the same patterns as games/kits/felix/clues.py

  const SPACES = /\p{White_Space}+/gu;
  const UNWANTED = /(?![\u200c\u200d\u{e0020}-\u{e007f}])[\p{Cc}\p{Cf}\p{Cs}]/gu;
  const VISIBLE = /[^\p{White_Space}\p{Default_Ignorable_Code_Point}\u2800]/u;
  // For browsers without Intl.Segmenter: a flag or any character, then all that clings to it.
  const CLUSTER = new RegExp(
    "(?:\\p{Regional_Indicator}{2}|[^])(?:\\u200d\\p{Extended_Pictographic}" +
      "|[\\u094d\\u09cd\\u0acd\\u0b4d\\u0c4d\\u0d4d]\\p{L}" +
      "|[\\p{M}\\p{Grapheme_Extend}\\p{Emoji_Modifier}\\u200d\\u0e33\\u0eb3])*",
    "gu"
  );

  function countLetters(typed) {
    const text = typed.replace(SPACES, " ").replace(UNWANTED, "").normalize("NFC");
    const clusters = Intl.Segmenter
      ? Array.from(new Intl.Segmenter().segment(text), (each) => each.segment)
      : text.match(CLUSTER) || [];
    return clusters.filter((each) => VISIBLE.test(each)).length;
  }

  function showCount() {
    const box = byId("clue");
    const counter = byId("letters");
    if (!box) return;
    const count = countLetters(box.value);
    const isOver = count > Number(counter.dataset.most);
    counter.setAttribute("aria-live", isOver ? "polite" : "off"); // not a word for every letter
    counter.textContent = (isOver ? counter.dataset.over : counter.dataset.count).replace("#", count);
    counter.classList.toggle("over", isOver);
    box.setAttribute("aria-invalid", isOver);
  }

  ["input", "feelroom:restored"].forEach((name) => stage.addEventListener(name, showCount));
  showCount();

  // Enlarging

  let enlarged = null; // the small picture that is being shown large

  const radioOf = (picture) => picture.parentNode.querySelector("[name=pick]");

  function enlarge(picture) {
    const dialog = byId("enlarged");
    const choose = dialog.querySelector("[data-choose]");
    const small = picture.querySelector("img");
    const needsFocus = dialog.hidden || (document.activeElement === choose && !radioOf(picture));
    enlarged = picture;
    dialog.querySelector("img").src = small.src;
    byId("enlarged-words").textContent = small.alt;
    choose.hidden = !radioOf(picture);
    dialog.hidden = false;
    byId("notice").textContent = ""; // it would cover the buttons
    if (needsFocus) (choose.hidden ? dialog.querySelector("[data-close]") : choose).focus();
  }

  function turn(by) {
    const all = Array.from(stage.querySelectorAll(".picture"));
    enlarge(all[(all.indexOf(enlarged) + by + all.length) % all.length]);
  }

  function close(focusOn) {
    if (byId("enlarged")) byId("enlarged").hidden = true;
    enlarged = null;
    focusOn.focus();
  }

  function chooseEnlarged() {
    const radio = radioOf(enlarged);
    radio.checked = true;
    radio.dispatchEvent(new Event("change", { bubbles: true }));
    close(byId("clue") || radio);
  }

  function cycleFocus(by) {
    const buttons = Array.from(byId("enlarged").querySelectorAll("button:not([hidden])"));
    buttons[(buttons.indexOf(document.activeElement) + by + buttons.length) % buttons.length].focus();
  }

  document.addEventListener("click", function (event) {
    const within = (selector) => event.target.closest(selector);
    if (within("#stage .picture")) enlarge(within(".picture"));
    else if (!within("#enlarged") || within("[data-read]")) return;
    else if (within("[data-turn]")) turn(Number(within("[data-turn]").dataset.turn));
    else if (within("[data-choose]")) chooseEnlarged();
    else close(enlarged);
  });

  document.addEventListener("keydown", function (event) {
    if (!enlarged) return;
    const rightwards = document.dir === "rtl" ? -1 : 1;
    if (event.key === "Escape") close(enlarged);
    else if (event.key === "ArrowLeft") turn(-rightwards);
    else if (event.key === "ArrowRight") turn(rightwards);
    else if (event.key === "Tab") cycleFocus(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  });

  document.addEventListener("feelroom:redrawn", function (event) {
    if (enlarged && !enlarged.isConnected) close(stage);
    // A reveal can be taller than a phone, and each new screen is read from its top.
    if (event.target === stage) window.scrollTo(0, 0);
  });
})();
