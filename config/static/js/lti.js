// The pages that a learning platform opens. classrooms/lti/deep_links.py says why the frame asks.
(() => {
  const ASK_MS = 1500;
  const MAX_ASKS = 2400;
  const byId = (id) => document.getElementById(id);

  async function ask(form, asksLeft) {
    const reply = await fetch(form.dataset.ask)
      .then((each) => each.json())
      .catch(() => ({}));
    if (reply.answer?.token) {
      form.action = reply.answer.url;
      form.elements.JWT.value = reply.answer.token;
      form.submit();
    } else if (!reply.answer && asksLeft > 0) {
      setTimeout(ask, ASK_MS, form, asksLeft - 1);
    }
  }

  byId("lti-open")?.addEventListener("click", () => {
    if (byId("lti-opened").hidden) setTimeout(ask, ASK_MS, byId("lti-answer"), MAX_ASKS);
    byId("lti-opened").hidden = false;
  });

  byId("lti-return")?.submit();

  if (byId("lti-registered")) {
    (window.opener || window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
  }

  if (byId("lti-new-class")) {
    const choice = byId("id_school_class");
    const show = () => {
      byId("lti-new-class").hidden = choice.value !== "new";
    };
    choice.addEventListener("change", show);
    show();
  }
})();
