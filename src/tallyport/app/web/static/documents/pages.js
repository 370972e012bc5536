// Putting page images in order. Only the first list is inside the form.
const own = document.getElementById("own");
const others = document.getElementById("others");

const moves = {
  earlier: (tile) => tile.previousElementSibling?.before(tile),
  later: (tile) => tile.nextElementSibling?.after(tile),
  out: (tile) => others.prepend(tile),
  in: (tile) => own.append(tile),
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-move]");
  if (!button) return;
  moves[button.dataset.move](button.closest(".page-tile"));
  button.focus();
});

others.addEventListener("htmx:afterSwap", () => {
  for (const tile of own.children) others.querySelector(`[data-file="${tile.dataset.file}"]`)?.remove();
});

const options = { draggable: ".page-tile", animation: 150, delay: 150, delayOnTouchOnly: true };
Sortable.create(own, { ...options, group: { name: "pages", pull: () => own.children.length > 1 } });
Sortable.create(others, { ...options, group: "pages", sort: false });
