// Reading and writing a field's controls. A value is text, a list of texts or a list of rows.
export const controlsOf = (element) => [...element.querySelectorAll("[data-control]")];
export const rowsOf = (entry) => [...entry.querySelectorAll("tbody tr")];

function valueOf(control) {
  if (control.type === "checkbox") return control.checked ? "yes" : "no";
  // A date that is half typed must be refused, not taken for an empty one.
  return control.validity.badInput ? "?" : control.value;
}

export function put(control, value) {
  if (control.type === "checkbox") control.checked = value === "yes";
  else control.value = value;
}

export function fill(row, item) {
  for (const control of controlsOf(row)) {
    const value = typeof item === "string" ? item : item[control.dataset.control];
    if (value !== undefined) put(control, value);
  }
}

/** After the given row, or else at the end. */
export function addRow(entry, item = {}, after = null) {
  const row = entry.querySelector("template").content.querySelector("tr").cloneNode(true);
  fill(row, item);
  if (after) after.after(row);
  else entry.querySelector("tbody").append(row);
  return row;
}

export function read(entry) {
  const controls = controlsOf(entry);
  switch (entry.dataset.shape) {
    case "single": return valueOf(controls[0]);
    case "list": return controls.map(valueOf);
    case "choices": return controls.filter((box) => box.checked).map((box) => box.value);
    default: return rowsOf(entry).map((row) => Object.fromEntries(
      controlsOf(row).map((control) => [control.dataset.control, valueOf(control)]),
    ));
  }
}

export function write(entry, value) {
  const { shape } = entry.dataset;
  if (shape === "single") put(controlsOf(entry)[0], value);
  else if (shape === "choices") for (const box of controlsOf(entry)) box.checked = value.includes(box.value);
  else {
    entry.querySelector("tbody").replaceChildren();
    for (const item of value) addRow(entry, item);
  }
}
