// The review page. Only changed fields are sent, and they are kept in the tab until approved.
import { post, toast } from "../web/base.js";
import { addRow, controlsOf, fill, put, read, rowsOf, write } from "./entries.js";
import * as cells from "./cells.js";
import * as pages from "./viewer.js";

const form = document.getElementById("record");
const findings = document.getElementById("findings");
const approveButton = document.getElementById("approve");
const entries = new Map([...form.querySelectorAll(".entry")].map((entry) => [entry.dataset.field, entry]));
const shown = new Map([...entries.values()].map((entry) => [entry, read(entry)]));
const pickedAt = new Map();
const storageKey = `tallyport:typed:${form.dataset.key}`;
const CHECK_AFTER_MS = 400;
let active = null;
let focused = null;
let reasons = {};
let lastFindings = null;
let checks = 0;
let checkTimer = 0;
let isSending = false;
let isPointerDown = false;

const { light, onPick } = cells.isShown ? cells : pages;
const spotsOf = (element) => JSON.parse(element.dataset.spots ?? "[]");
const rivalsOf = (entry) => [...(entry?.querySelectorAll("[data-rival]") ?? [])];
const isChanged = (entry) => JSON.stringify(read(entry)) !== JSON.stringify(shown.get(entry));
const changes = () => Object.fromEntries([...entries].filter(([, entry]) => isChanged(entry)).map(([name, entry]) => [name, read(entry)]));

function send(url, fields) {
  const body = new FormData(form);
  if (url !== form.action) body.delete("once");
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  return post(url, body).then((response) => (response?.status === 200 ? response.json() : null));
}

// The field in focus

function lightActive(options = {}) {
  if (!active) return;
  const faint = rivalsOf(active).flatMap(spotsOf);
  let spots = pickedAt.get(active) ?? spotsOf(active);
  // Where the page has one place for each row, the row in focus is told from the rest.
  const row = rowsOf(active).indexOf(focused?.closest("tr"));
  if (row >= 0 && !isChanged(active) && spots.length === rowsOf(active).length) {
    faint.push(...spots);
    spots = [spots[row]];
  }
  light(spots, { faint, ...options });
}

function activate() {
  const entry = focused?.closest(".entry") ?? active;
  active?.classList.remove("is-active");
  active = entry;
  active?.classList.add("is-active");
  lightActive();
}

function focusOn(entry, options) {
  entry.closest("details")?.setAttribute("open", "");
  (controlsOf(entry)[0] ?? entry.querySelector("[data-adds]")).focus(options);
}

function focusNext() {
  const open = [...entries.values()].filter((entry) => entry.checkVisibility());
  const next = open[open.indexOf(active) + 1];
  if (next) focusOn(next);
  else approveButton.focus();
}

form.addEventListener("focusin", ({ target }) => {
  if (!target.closest(".entry")) return;
  focused = target;
  // Opening a field moves those below it, which would make a click in progress miss.
  if (!isPointerDown) activate();
});
form.addEventListener("pointerdown", () => { isPointerDown = true; });
for (const ending of ["pointerup", "pointercancel"]) {
  addEventListener(ending, () => {
    if (isPointerDown) setTimeout(() => focused?.closest(".entry") && activate());
    isPointerDown = false;
  });
}

// Changes

function markChanges() {
  for (const entry of entries.values()) {
    entry.classList.toggle("is-changed", isChanged(entry));
    for (const rival of rivalsOf(entry)) rival.setAttribute("aria-pressed", rival.dataset.rival === read(entry));
  }
}

function remember() {
  const typed = { changes: changes(), reasons };
  if (Object.keys(typed.changes).length || Object.values(reasons).some(Boolean)) {
    sessionStorage.setItem(storageKey, JSON.stringify(typed));
  } else sessionStorage.removeItem(storageKey);
}

function changed() {
  markChanges();
  remember();
  clearTimeout(checkTimer);
  const turn = ++checks;
  checkTimer = setTimeout(async () => {
    const answer = await send(form.dataset.check, { changes: JSON.stringify(changes()) });
    if (answer && turn === checks) showFindings(answer);
  }, CHECK_AFTER_MS);
}

function showFindings(answer) {
  const typing = findings.contains(document.activeElement) && document.activeElement.name;
  const top = active?.getBoundingClientRect().top;
  if (answer.findings !== lastFindings) findings.innerHTML = lastFindings = answer.findings;
  for (const input of findings.querySelectorAll("input")) input.value = reasons[input.name] ?? "";
  if (typing) form.elements[typing]?.focus?.();
  for (const [name, entry] of entries) {
    entry.dataset.problem = answer.marks[name] ?? "";
    entry.classList.toggle("is-following", answer.following.includes(name));
    if (entry.dataset.problem) entry.closest("details")?.setAttribute("open", "");
  }
  const body = form.querySelector(".editor-body");
  if (active && body.scrollTop) body.scrollBy(0, active.getBoundingClientRect().top - top);
}

form.addEventListener("input", ({ target }) => {
  if (!findings.contains(target)) return changed();
  reasons[target.name] = target.value;
  remember();
});

/** Text from the page goes into the control in focus; or, with `asNewRows`, to the list's end. */
async function take(text, spot, { adding = false, asNewRows = false } = {}) {
  const entry = active;
  if (!entry || entry.dataset.shape === "choices") return toast(form.dataset.noField);
  const isSingle = entry.dataset.shape === "single";
  const inFocus = focused?.isConnected && focused.matches("[data-control]") && !asNewRows ? focused : null;
  const control = isSingle ? controlsOf(entry)[0] : inFocus;
  const row = control?.closest("tr");
  const startsRow = row && controlsOf(row)[0] === control && control.dataset.kind !== "integer";
  const dates = [control, ...form.querySelectorAll("[type=date]")].filter((one) => one?.type === "date");
  const answer = await send(form.dataset.pick, {
    text,
    field: entry.dataset.field,
    column: row && entry.dataset.shape === "rows" && !startsRow ? control.dataset.control : "",
    near: dates.find((date) => date.value)?.value ?? "",
  });
  if (!answer) return;
  if (adding && control?.dataset.kind === "text") put(control, `${control.value} ${text.replaceAll("\n", " ")}`.trim());
  else if (answer.items) {
    if (row) fill(row, answer.items.shift());
    answer.items.reduce((last, item) => addRow(entry, item, last), row);
  } else put(control, answer.value);
  if (spot) pickedAt.set(entry, [spot]);
  changed();
  lightActive({ scroll: asNewRows });
}

function takeRival(rival) {
  if (!rival) return;
  const entry = rival.closest(".entry");
  focusOn(entry, { preventScroll: true });
  focused = document.activeElement;
  activate();
  if (entry.dataset.shape !== "single") return take(rival.dataset.rival, spotsOf(rival)[0], { asNewRows: true });
  write(entry, rival.dataset.rival);
  pickedAt.set(entry, spotsOf(rival));
  changed();
  lightActive();
}

function undo(entry) {
  write(entry, shown.get(entry));
  pickedAt.delete(entry);
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const entry = target.closest(".entry");
  if (!button) return;
  if (button.matches("[data-rival]")) takeRival(button);
  else if (button.matches("[data-adds]")) controlsOf(addRow(entry))[0].focus();
  else if (button.matches("[data-removes], [data-undoes]")) {
    if (button.matches("[data-undoes]")) undo(entry);
    else button.closest("tr").remove();
    (entry.querySelector("[data-adds]") ?? controlsOf(entry)[0]).focus({ preventScroll: true });
    changed();
  } else if (button.matches("[data-shows]")) {
    if (entries.has(button.dataset.shows)) focusOn(entries.get(button.dataset.shows));
    // After the field's own places, which the end of this click lights.
    if (spotsOf(button).length) setTimeout(() => light(spotsOf(button)), 1);
  } else if (button.closest("#restored")) {
    entries.forEach(undo);
    reasons = {};
    button.closest("#restored").hidden = true;
    changed();
  }
});

// Deciding

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isSending) return;
  isSending = approveButton.disabled = true;
  clearTimeout(checkTimer);
  checks++;
  const answer = await send(form.action, { changes: JSON.stringify(changes()) });
  if (answer?.go) {
    sessionStorage.removeItem(storageKey);
    return location.assign(answer.go);
  }
  isSending = approveButton.disabled = false;
  // The key has been used, and the next try is a new one.
  form.elements.once.value = crypto.getRandomValues(new Uint32Array(3)).join("");
  const stale = document.getElementById("stale");
  if (answer?.stale) {
    stale.firstElementChild.textContent = answer.stale;
    stale.hidden = false;
    stale.scrollIntoView({ block: "center" });
  } else if (answer) {
    showFindings(answer);
    findings.scrollIntoView({ block: "center" });
    toast(answer.refusal, "error");
  }
});
document.querySelector("#reject form")?.addEventListener("submit", () => sessionStorage.removeItem(storageKey));

document.addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]") || event.isComposing) return;
  const { key, code, target } = event;
  const isAlt = event.altKey && !event.ctrlKey;
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
  const rivals = rivalsOf(active);
  const rival = isAlt && rivals[/^Digit([1-9])$/.exec(code)?.[1] - 1];
  const keyed = isAlt && [...form.querySelectorAll(".editor-foot [data-key]")].find((one) => one.dataset.key === code);
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) {
    // A key that is held down must not approve the next record unseen.
    if (!event.repeat) approveButton?.click();
  } else if (key === "Enter" && isPlain && target.matches("input, textarea, select")) focusNext();
  else if (rival) takeRival(rival);
  else if (keyed) keyed.click();
  else if (step && isPlain && rivals.length && target.matches(".is-single [data-kind]:not([type=date])")) {
    const current = rivals.findIndex((one) => one.dataset.rival === read(active));
    takeRival(rivals.at((current + step) % rivals.length));
  } else return;
  event.preventDefault();
});

// Start

function restore() {
  const typed = JSON.parse(sessionStorage.getItem(storageKey));
  if (!typed) return;
  for (const [name, value] of Object.entries(typed.changes)) {
    if (!entries.has(name)) continue;
    write(entries.get(name), value);
    entries.get(name).closest("details")?.setAttribute("open", "");
  }
  reasons = typed.reasons;
  document.getElementById("restored").hidden = !Object.keys(changes()).length;
  changed();
}

if (approveButton) {
  restore();
  markChanges();
  // What the partner has sent since may raise or settle a problem.
  if ("held" in form.dataset) changed();
  onPick(take, {
    wholeLines: () => active && (active.dataset.shape !== "single" || controlsOf(active)[0].type === "date"),
    asTable: () => active?.dataset.shape === "rows",
  });
  const [first] = entries.values();
  // On a phone the keyboard would cover the page.
  if (matchMedia("(pointer: fine)").matches) focusOn(first, { preventScroll: true });
  focused = controlsOf(first)[0] ?? first.querySelector("[data-adds]");
  activate();
}
addEventListener("load", () => {
  if (form.dataset.nextPicture) new Image().src = form.dataset.nextPicture;
});
