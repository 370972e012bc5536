// Names the chosen files, and shows that a slow form is on its way.
document.addEventListener("change", ({ target }) => {
  const names = target.closest(".picker")?.querySelector(".picked");
  if (names) names.textContent = [...target.files].map((file) => file.name).join("\n");
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!form.dataset.waits || !button) return;
  if (button.matches(".is-waiting")) return event.preventDefault();
  // Not disabled, which would keep its value from being sent.
  const text = button.textContent;
  button.classList.add("is-waiting");
  button.textContent = form.dataset.waits;
  addEventListener("pageshow", () => {
    button.classList.remove("is-waiting");
    button.textContent = text;
  }, { once: true });
});
