// When a sign-in ends under an open page, the page stays, and the person signs in in another tab.
// The server's half is classrooms/staff/middleware.py.
(() => {
  const WATCH_MS = 500;
  const FIELD = "csrfmiddlewaretoken";

  // Django changes this cookie at each sign-in, and then refuses the tokens of older pages.
  const csrfCookie = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

  let watcher = null;
  let refusedEdit = null; // the typing or choice whose preview was not drawn

  function awaitSignIn(notice) {
    const before = csrfCookie();
    watcher = setInterval(() => {
      if (csrfCookie() === before) return;
      clearInterval(watcher);
      watcher = null;
      notice.className = "message success";
      notice.textContent = notice.dataset.signedIn;
      refusedEdit?.target.dispatchEvent(new Event(refusedEdit.type, { bubbles: true }));
      refusedEdit = null;
    }, WATCH_MS);
  }

  document.addEventListener("htmx:responseError", (event) => {
    const { xhr, requestConfig } = event.detail;
    if (!xhr.getResponseHeader("Sign-In-Again")) return;
    // A press is never repeated for them: someone else may be the one who signs in.
    const { type, target } = requestConfig.triggeringEvent ?? {};
    if (type === "input" || type === "change") refusedEdit = { type, target };
    if (watcher) return;
    document.getElementById("sign-in-again")?.remove();
    document.querySelector("main").insertAdjacentHTML("afterbegin", xhr.responseText);
    awaitSignIn(document.getElementById("sign-in-again"));
  });

  document.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
    if (parameters[FIELD] && csrfCookie()) parameters[FIELD] = csrfCookie();
  });

  document.addEventListener(
    "formdata",
    ({ formData }) => {
      if (formData.has(FIELD) && csrfCookie()) formData.set(FIELD, csrfCookie());
    },
    true,
  );

  // A page that asked for the password stays on show when its answer is a download.
  const password = document.getElementById("id_again-password");
  password?.form.addEventListener("submit", () => setTimeout(() => password.form.reset()));

  const held = document.getElementById("sign-in-again");
  if (held) awaitSignIn(held);
  if (document.querySelector("[data-closes-tab]")) window.close();
})();
