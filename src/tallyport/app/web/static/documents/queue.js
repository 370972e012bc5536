// Ticking records in the queue.
const form = document.getElementById("held");

function update({ target } = {}) {
  const all = document.getElementById("tick-all");
  const boxes = [...form.querySelectorAll("[name=shown]")];
  if (target === all) for (const box of boxes) box.checked = all.checked;
  const ticked = boxes.filter((box) => box.checked).length;
  all.checked = ticked === boxes.length;
  all.indeterminate = ticked > 0 && !all.checked;
  const button = document.getElementById("approve-ticked");
  button.hidden = !ticked;
  button.querySelector("span").textContent = `(${ticked})`;
}

if (form) {
  form.addEventListener("change", update);
  addEventListener("pageshow", () => update());
}
