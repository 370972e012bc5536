// The board and the list: live columns, dragging, dropping files, and the card that opens in place.
import { post, toast } from "./base.js";

const board = document.getElementById("board");
const filters = document.getElementById("filters");
const dialog = document.getElementById("card");
const may = (right) => (board?.dataset.may ?? "").includes(right);
const query = () => new URLSearchParams([...new FormData(filters)].filter(([, value]) => value));
const home = () => `${filters.getAttribute("action")}?${query()}`;
let dragging = false;
let asked = 0;

async function refresh() {
  if (!board || dragging) return;
  const turn = ++asked;
  const headers = { "HX-Request": "true", "X-Board-Mark": board.dataset.mark };
  const response = await fetch(`/?${query()}`, { headers }).catch(() => null);
  if (response?.status === 401) location.reload();
  if (response?.status !== 200) return;
  const html = await response.text();
  if (dragging || turn !== asked) return;
  const lists = () => [...board.querySelectorAll(".cards")];
  const scrolled = new Map(lists().map((list) => [list.dataset.column, list.scrollTop]));
  const focused = document.activeElement.closest(".card")?.dataset.card;
  board.innerHTML = html;
  board.dataset.mark = response.headers.get("X-Board-Mark");
  for (const list of lists()) list.scrollTop = scrolled.get(list.dataset.column) ?? 0;
  board.querySelector(`[data-card="${focused}"]`)?.focus({ preventScroll: true });
  makeDraggable();
}

function makeDraggable() {
  if (!may("work")) return;
  for (const list of board.querySelectorAll(".cards")) {
    Sortable.create(list, { group: "cards", animation: 120, delay: 200, delayOnTouchOnly: true, onStart, onMove, onEnd });
  }
}

const takes = (list, card, from) => list === from || card.dataset.targets.split("|").includes(list.dataset.column);
let turnedAway = false;

function onStart({ item, from }) {
  dragging = true;
  turnedAway = false;
  for (const list of board.querySelectorAll(".cards")) {
    list.parentElement.classList.toggle("is-closed", !takes(list, item, from));
  }
}

function onMove({ to, dragged, from }) {
  turnedAway = !takes(to, dragged, from);
  return !turnedAway;
}

async function onEnd({ item, from, to, oldIndex, newIndex }) {
  if (turnedAway && !item.dataset.targets) toast(board.dataset.held);
  if (from !== to || oldIndex !== newIndex) {
    const above = item.previousElementSibling?.dataset.card ?? "";
    const move = { do: "move", column: to.dataset.column, seen_in: from.dataset.column, id: above };
    await post(`/cards/${item.dataset.card}/change/`, new URLSearchParams(move));
  }
  dragging = false;
  board.dataset.mark = "";
  refresh();
}

async function open(id) {
  await htmx.ajax("GET", `/cards/${id}/`, { target: dialog });
  if (!dialog.open && dialog.firstElementChild?.dataset.card === id) {
    dialog.showModal();
    history.replaceState(null, "", `/cards/${id}/`);
  }
}

async function send(card, files) {
  if (!files.length) return;
  const body = new FormData();
  for (const file of files) body.append("files", file);
  card.classList.add("is-sending");
  await post(`/cards/${card.dataset.card}/files/`, body);
  card.classList.remove("is-sending");
  if (dialog.open) await open(card.dataset.card);
  refresh();
}

function followOpenCard() {
  const card = dialog.querySelector("[data-moving]");
  const isBusy = dialog.querySelector("details[open], select:focus, input:focus:not([type=file]), textarea:focus");
  const hasDraft = [...dialog.querySelectorAll("textarea, #new-task")].some((field) => field.value);
  if (dialog.open && card && !isBusy && !hasDraft) open(card.dataset.card);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-card]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    open(link.dataset.card);
  }
  const view = event.target.closest("[data-view]");
  if (view) location.href = `${view.dataset.view}?${query()}`;
});

dialog.addEventListener("mousedown", (event) => {
  const box = dialog.getBoundingClientRect();
  const { clientX: x, clientY: y } = event;
  if (event.target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) dialog.close();
});
dialog.addEventListener("close", () => {
  history.replaceState(null, "", home());
  if (board) refresh();
  else if (dialog.dataset.changed) location.reload();
});
dialog.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "post") dialog.dataset.changed = "yes";
});
dialog.addEventListener("change", ({ target }) => {
  if (target.matches("[data-sends]")) send(target.closest("[data-card]"), [...target.files]);
});

function dropTarget(event) {
  if (!event.dataTransfer.types.includes("Files")) return null;
  // A file that misses its card must not replace the page.
  event.preventDefault();
  const card = event.target.closest?.("[data-card]");
  return card && (may("upload") || card.querySelector("[data-sends]")) ? card : null;
}

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    const card = dropTarget(event);
    (card?.querySelector(".drop") ?? card)?.classList.toggle("is-dropping", name === "dragover");
    if (card && name === "drop") send(card, [...event.dataTransfer.files]);
  });
}

if (board) {
  let typing;
  const apply = () => {
    history.replaceState(null, "", home());
    refresh();
  };
  filters.addEventListener("submit", (event) => {
    event.preventDefault();
    apply();
  });
  filters.elements.q.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(apply, 200);
  });
  makeDraggable();
} else {
  filters.elements.q.addEventListener("search", () => filters.requestSubmit());
}
if (dialog.firstElementChild) dialog.showModal();

let beat = 0;
setInterval(() => {
  if (document.hidden) return;
  followOpenCard();
  if (board?.querySelector(".reading") || ++beat % 5 === 0) refresh();
}, 1000);
