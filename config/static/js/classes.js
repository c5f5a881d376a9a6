// The import page and the sheet of join cards.
(function () {
  "use strict";

  document.querySelectorAll("[data-print]").forEach(function (button) {
    button.addEventListener("click", () => window.print());
  });

  const form = document.getElementById("import");
  if (!form) return;
  const file = form.elements.file;
  const preview = document.getElementById("preview");

  function showProblem(id) {
    form.querySelectorAll("[data-problem]").forEach((each) => (each.hidden = each.id !== id));
    if (id) document.getElementById(id).scrollIntoView({ block: "center" });
  }

  // A preview is of one list. Typing replaces a chosen file, which could not otherwise be unchosen.
  form.elements.names.addEventListener("input", function () {
    file.value = "";
    preview.replaceChildren();
  });
  file.addEventListener("change", () => preview.replaceChildren());

  form.addEventListener("htmx:beforeRequest", function (event) {
    const tooLarge = file.files.length > 0 && file.files[0].size > Number(file.dataset.mostBytes);
    showProblem(tooLarge ? "too-large" : null);
    if (tooLarge) event.preventDefault();
  });
  form.addEventListener("htmx:sendError", () => showProblem("not-sent"));
  form.addEventListener("htmx:responseError", () => showProblem("not-sent"));
})();
