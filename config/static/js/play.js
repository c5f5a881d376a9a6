// What a pupil's page does around the parts that the server draws: it follows the pupil's language,
// tells a screen reader what is new, and keeps the keyboard near the question.
(function () {
  "use strict";

  const NEWS = ".fboard li, #focus .situation, #focus .clue, #stage .question";

  const byId = (id) => document.getElementById(id);
  const stage = byId("stage");
  const words = (element) => element.textContent.replace(/\s+/g, " ").trim();
  const tell = (name) => document.dispatchEvent(new CustomEvent(name));

  function followLanguage() {
    const { lang: language, dir } = byId("turn").firstElementChild;
    document.dir = dir;
    const chrome = document.querySelector(`template[lang="${language}"]`);
    if (!chrome || language === document.documentElement.lang) return;
    document.documentElement.lang = language;
    document.title = chrome.dataset.title;
    stage.setAttribute("aria-label", chrome.dataset.stage);
    byId("tools").replaceWith(chrome.content.getElementById("tools").cloneNode(true));
    // live.js holds on to these two, so only their words are replaced.
    ["offline", "notice"].forEach((id) => Object.assign(byId(id).dataset, chrome.content.getElementById(id).dataset));
  }

  function look() {
    const field = (name) => (byId("turn").querySelector(`[name=${name}]`) || {}).value;
    return {
      step: field("step"),
      seat: field("seat"),
      isAtPlay: Boolean(byId("players").firstElementChild),
      stage: stage.dataset.digest,
      say: Array.from(byId("say").children, words).join(" "),
      news: Array.from(document.querySelectorAll(NEWS), words),
    };
  }

  // A line that changes on its own, with the same step and the same choices, is a "waiting for"
  // list getting shorter. It is there to be read, and is not announced.
  function announce(was, now) {
    const changes = [now.step !== was.step, now.stage !== was.stage, now.say !== was.say];
    if (changes.filter(Boolean).length < 2) return;
    const line = document.createElement("p");
    line.textContent = [...now.news.filter((each) => !heard.includes(each)), now.say].join(" ");
    heard = now.news;
    byId("announcer").replaceChildren(line);
  }

  // A new question starts from its beginning, even if it has a button just like the last one's.
  function keepFocusNear(isNewQuestion) {
    const focused = document.activeElement;
    if (focused === document.body || (isNewQuestion && stage.contains(focused))) stage.focus({ preventScroll: true });
  }

  function onScreen() {
    const was = shown;
    shown = look();
    followLanguage();
    announce(was, shown);
    keepFocusNear(shown.stage !== was.stage && (shown.step !== was.step || shown.seat !== was.seat));
    if (shown.step !== was.step || shown.isAtPlay !== was.isAtPlay) tell("feelroom:moved-on");
    // On a phone, the button just tapped may have been below the next question.
    if (shown.stage !== was.stage && byId("say").getBoundingClientRect().top < 0) window.scrollTo(0, 0);
    tell("feelroom:screen");
  }

  let shown = look();
  let heard = shown.news;
  let isPending = false;
  followLanguage();

  // One message redraws several parts. Look once, after the last of them.
  document.addEventListener("feelroom:redrawn", function () {
    if (isPending) return;
    isPending = true;
    window.queueMicrotask(function () {
      isPending = false;
      onScreen();
    });
  });

  // On a phone, picking a name puts the others away. This brings them back.
  stage.addEventListener("click", function (event) {
    if (!event.target.closest("[data-unpick]")) return;
    const picked = stage.querySelector("[name=pick]:checked");
    picked.checked = false;
    picked.dispatchEvent(new Event("change", { bubbles: true }));
    picked.focus();
  });

  // Enter on a name or a card picks it. Left alone, it would press the form's first button.
  stage.addEventListener("keydown", function (event) {
    if (event.key !== "Enter" || event.target.name !== "pick") return;
    event.preventDefault();
    event.target.click();
  });
})();
