// The page for browsing cards.
(function () {
  "use strict";

  document.addEventListener("change", function (event) {
    if (!event.target.matches("[data-tick-all]")) return;
    event.target.form.querySelectorAll("input[name=card]").forEach(function (box) {
      box.checked = event.target.checked;
    });
  });

  // Ticks go along to the next page.
  document.addEventListener("click", function (event) {
    const link = event.target.closest("#results .pages a");
    if (!link) return;
    const query = new URLSearchParams(link.search);
    query.delete("card");
    for (const box of document.querySelectorAll("#results [name=card]:checked")) {
      query.append("card", box.value);
    }
    link.search = query;
  });

  // The address follows the search, so that Back from a card returns to the same results.
  document.addEventListener("htmx:afterSwap", function (event) {
    history.replaceState(null, "", event.detail.xhr.responseURL);
  });
})();
