// Copying an approved post, and putting a placeholder into a template.
import { toast } from "../web/base.js";

async function copy(button) {
  const asking = fetch(button.dataset.copyFrom, { headers: { "HX-Request": "true" } });
  const response = await asking.catch(() => null);
  if (!response) return toast(document.body.dataset.offline, "error");
  const text = await response.text();
  if (!response.ok) return toast(response.status === 409 ? text : document.body.dataset.failed, "error");
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP a browser offers no clipboard. The text is then left selected at least.
    const area = button.form.elements.text;
    area.value = text;
    area.select();
    if (!document.execCommand("copy")) return;
  }
  toast(button.dataset.copied);
}

document.addEventListener("click", ({ target }) => {
  const copier = target.closest("[data-copy-from]");
  if (copier) copy(copier);
  const inserter = target.closest("[data-inserts]");
  if (inserter) {
    const area = document.getElementById(inserter.dataset.inserts);
    area.setRangeText(inserter.textContent, area.selectionStart, area.selectionEnd, "end");
    area.focus();
    area.dispatchEvent(new Event("input"));
  }
});
