// The page for browsing cards.
(function () {
  "use strict";

  document.addEventListener("change", function (event) {
    if (!event.target.matches("[data-tick-all]")) return;
    event.target.form.querySelectorAll("input[name=card]").forEach(function (box) {
      box.checked = event.target.checked;
    });
  });

  // The address follows the search, so that Back from a card returns to the same results.
  document.addEventListener("htmx:afterSwap", function (event) {
    history.replaceState(null, "", event.detail.xhr.responseURL);
  });
})();
