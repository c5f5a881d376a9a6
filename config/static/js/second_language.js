// Nobody can scroll a wall. With a second language, the projector's text shrinks until it all fits.
(() => {
  const SMALLEST = 0.5;
  const STEP = 0.04;
  const page = document.documentElement;

  function fit() {
    document.body.style.removeProperty("--fit");
    if (!document.querySelector(".second")) return;
    for (
      let share = 1 - STEP;
      share >= SMALLEST && page.scrollHeight > page.clientHeight;
      share -= STEP
    ) {
      document.body.style.setProperty("--fit", share);
    }
  }

  document.addEventListener("feelroom:redrawn", fit);
  document.addEventListener("load", fit, true); // a picture has its height only then
  document.fonts.addEventListener("loadingdone", fit);
  window.addEventListener("resize", fit);
  fit();
})();
