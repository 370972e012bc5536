// What every page shares: toasts, dialogs, confirmations and the current section.
const toasts = document.getElementById("toasts");

export function toast(text, level = "info") {
  const message = Object.assign(document.createElement("p"), { textContent: text });
  message.className = `toast is-${level}`;
  toasts.append(message);
  show(message);
}

function show(message) {
  // Shown again, so that it rises above a dialog that opened since.
  toasts.hidePopover();
  toasts.showPopover();
  message.addEventListener("click", () => message.remove());
  setTimeout(() => message.remove(), message.matches(".is-error") ? 12000 : 4000);
}

/** Posts as htmx would. A refusal becomes a toast, and gives null. */
export async function post(url, body) {
  const headers = { "X-CSRFToken": document.body.dataset.csrf, "HX-Request": "true" };
  const response = await fetch(url, { method: "POST", body, headers }).catch(() => null);
  if (response?.ok) return response;
  if (response) complain(response.status, await response.text());
  else toast(document.body.dataset.offline, "error");
  return null;
}

function complain(status, text) {
  toast(status === 409 ? text : document.body.dataset.failed, "error");
}

toasts.querySelectorAll(".toast").forEach(show);
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `tallyport_zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

for (const link of document.querySelectorAll(".top nav a")) {
  const sections = (link.dataset.section ?? link.pathname).split(" ");
  if (location.pathname === link.pathname || sections.some((one) => location.pathname.startsWith(one))) {
    link.setAttribute("aria-current", "page");
  }
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.body.dataset.csrf;
});
document.addEventListener("htmx:responseError", ({ detail }) => {
  complain(detail.xhr.status, detail.xhr.responseText);
});
document.addEventListener("htmx:sendError", ({ detail }) => {
  if (detail.requestConfig.verb !== "get") toast(document.body.dataset.offline, "error");
});

document.addEventListener("click", (event) => {
  const { target } = event;
  const question = target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  target.closest("[data-closes]")?.closest("dialog")?.close();
  const copied = target.closest("[data-copies]");
  if (copied) navigator.clipboard?.writeText(copied.dataset.copies).then(() => toast(copied.dataset.copied));
}, true);

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]")) target.form.requestSubmit();
});
