// Reads a pupil's screen aloud, when asked or by default, with voices that never send the text off the device.
(function () {
  "use strict";

  // Only what is listed is read: things that the whole table may hear. No hand is listed.
  const PUBLIC = [
    "[data-speak]", "#say", ".fboard li:last-child", ".reveal", ".revealed", ".prompt", ".question",
    ".emotions", ".piles", ".guess", ".fchoices", "#stage > .sheet", "#stage .big",
  ].join();
  // A pupil's own picture and vote are marked, and have no label: reading either would tell.
  const SILENT = ".pictures .mark, .pictures label, .unseen, [aria-hidden], details:not([open])";
  const PASSAGE = "h1, h2, p, li, dt, dd, legend, label, button, .emotion";
  const SYMBOLS = /[✓★☆]/g;
  // Apple lists its joke and robot voices among the others.
  const ODD_VOICE = /speech\.synthesis\.voice|eloquence/;

  const synthesis = window.speechSynthesis;
  if (!synthesis) return;
  let reading = null; // the button that was pressed, and the last thing that it will say
  let lastQuestion = null;

  function voiceFor(language) {
    const tag = (voice) => voice.lang.replace("_", "-").toLowerCase();
    const base = (code) => code.toLowerCase().split("-")[0];
    const rank = (voice) =>
      4 * !ODD_VOICE.test(voice.voiceURI) + 2 * (tag(voice) === navigator.language.toLowerCase()) + Boolean(voice.default);
    const local = synthesis.getVoices().filter((voice) => voice.localService && base(tag(voice)) === base(language));
    return local.sort((one, other) => rank(other) - rank(one))[0];
  }

  // The visible text inside `selector`, in reading order, cut wherever a voice would pause.
  function passages(selector) {
    const found = [];
    function add(element, text) {
      if (!element.closest(selector)) return;
      const block = element.closest(PASSAGE);
      const language = element.closest("[lang]").lang;
      const last = found[found.length - 1];
      if (last && last.block === block && last.language === language) last.text += text;
      else found.push({ block, language, text });
    }
    function visit(element) {
      if (element.matches(SILENT) || !element.getClientRects().length) return;
      if (element.matches("img, [role=img]")) return add(element, element.alt || element.getAttribute("aria-label") || "");
      element.childNodes.forEach(function (node) {
        if (node.nodeType === Node.TEXT_NODE) add(element, node.data);
        else if (node.nodeType === Node.ELEMENT_NODE) visit(node);
      });
    }
    visit(document.getElementById("taps"));
    return found
      .map((each) => ({ text: each.text.replace(SYMBOLS, "").replace(/\s+/g, " ").trim(), voice: voiceFor(each.language) }))
      .filter((each) => each.text && each.voice);
  }

  function finish() {
    if (reading) reading.button.setAttribute("aria-pressed", false);
    reading = null;
  }

  function stop() {
    if (reading) synthesis.cancel();
    finish();
  }

  function read(button) {
    const utterances = passages(button.dataset.read || PUBLIC).map(function ({ text, voice }) {
      return Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.9 });
    });
    if (!utterances.length) return;
    const last = utterances[utterances.length - 1];
    last.onend = last.onerror = () => reading && reading.last === last && finish();
    reading = { button, last };
    button.setAttribute("aria-pressed", true);
    utterances.forEach((each) => synthesis.speak(each));
  }

  function offer() {
    const languages = Array.from(document.querySelectorAll("#turn [lang], #focus [lang]"), (each) => each.lang);
    document.querySelectorAll("[data-read]").forEach(function (button) {
      const needed = button.dataset.read ? [document.documentElement.lang] : languages;
      button.hidden = !needed.some(voiceFor);
    });
  }

  // For a pupil who is given it: once for each question, or screen of waiting, that is theirs.
  function readByDefault() {
    const button = document.querySelector("#tools [data-read]");
    const isGiven = document.querySelector("#turn [data-given~=read-aloud]");
    const field = (name) => document.querySelector(`#turn [name=${name}]`)?.value;
    const isAtPlay = document.querySelector("#players > *");
    const question = isGiven && [field("step"), field("seat"), isAtPlay ? "" : document.getElementById("say").textContent].join();
    if (question === lastQuestion || button.hidden) return;
    lastQuestion = question;
    if (!question) return;
    stop();
    read(button);
  }

  function onScreen() {
    offer();
    readByDefault();
  }

  // Safari speaks unasked only on a page that has once spoken during a tap.
  document.addEventListener("click", function wake() {
    const voice = voiceFor(document.documentElement.lang);
    if (!voice || !document.querySelector("#turn [data-given~=read-aloud]")) return;
    document.removeEventListener("click", wake);
    synthesis.speak(Object.assign(new SpeechSynthesisUtterance(""), { voice }));
  });
  document.addEventListener("click", function (event) {
    const button = event.target.closest("[data-read]");
    const wasReading = reading && reading.button === button;
    if (button) stop();
    if (button && !wasReading) read(button);
  });
  // A pupil's own vote does not stop the voice, since the word that it stopped at would tell.
  document.addEventListener("feelroom:moved-on", stop);
  window.addEventListener("pagehide", stop);
  document.addEventListener("feelroom:screen", onScreen);
  synthesis.onvoiceschanged = onScreen; // Safari 15 has no addEventListener here
  onScreen();
})();
