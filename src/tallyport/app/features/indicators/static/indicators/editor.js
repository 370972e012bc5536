// Inserting figures at the cursor, and not leaving with unsaved text.
const form = document.getElementById("editor");
const text = document.getElementById("text");
let isLeaving = false;
text.setSelectionRange(text.value.length, text.value.length);

function put(words) {
  text.focus({ preventScroll: true });
  // The old command keeps the browser's undo history, which setRangeText does not.
  if (document.execCommand("insertText", false, words)) return;
  text.setRangeText(words, text.selectionStart, text.selectionEnd, "end");
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

form.addEventListener("click", ({ target }) => {
  const { inserts, draft } = target.closest("button")?.dataset ?? {};
  if (inserts) {
    const isAfterWord = /[^\s(]/.test(text.value[text.selectionStart - 1] ?? " ");
    put(`${isAfterWord ? " " : ""}{${inserts}}`);
  } else if (draft) {
    text.select();
    put(draft);
  }
});

form.addEventListener("submit", () => { isLeaving = true; });
addEventListener("beforeunload", (event) => {
  const isUnsaved = text.value !== text.defaultValue || "unsaved" in form.dataset;
  if (isUnsaved && !isLeaving) event.preventDefault();
});
