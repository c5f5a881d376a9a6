// Makes or uses a passkey, and sends the form with the answer. See templates/mfa/passkey.html.
(() => {
  const button = document.getElementById("passkey");
  const options = JSON.parse(document.getElementById("passkey-options").textContent);

  button.addEventListener("click", async () => {
    try {
      const answer = await window.webauthnJSON[button.value](options);
      document.getElementById("passkey-answer").value = JSON.stringify(answer);
      button.form.submit();
    } catch {
      document.getElementById("passkey-failed").hidden = false;
    }
  });

  // Enter in the name of a new passkey must not send the form without one.
  if (button.value === "create") {
    button.form.addEventListener("submit", (event) => {
      event.preventDefault();
      button.click();
    });
  }
})();
