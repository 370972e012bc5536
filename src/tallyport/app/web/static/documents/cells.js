// A spreadsheet's rows in place of pages: lighting cells, and picking them.
const scroller = document.getElementById("sheets");
const tables = [...scroller.querySelectorAll(".cells")];

export const isShown = tables.length > 0;

function cellAt([name, row, column]) {
  const table = tables.find((one) => one.dataset.name === name);
  return table?.querySelector(`[data-at="${row}:${column}"]`) ?? table?.querySelector(`[data-at^="${row}:"]`);
}

/** Each spot is a sheet's name, a row and a column. The first is brought into view. */
export function light(spots, { faint = [], scroll = true } = {}) {
  for (const cell of scroller.querySelectorAll(".is-lit, .is-faint")) cell.classList.remove("is-lit", "is-faint");
  for (const cell of faint.map(cellAt)) cell?.classList.add("is-faint");
  const lit = spots.map(cellAt).filter(Boolean);
  for (const cell of lit) cell.classList.add("is-lit");
  if (!scroll || !lit.length) return;
  const [view, box] = [scroller, lit[0]].map((element) => element.getBoundingClientRect());
  const isAcross = box.left >= view.left + 48 && box.right <= view.right;
  const isDown = box.top >= view.top && box.bottom <= view.bottom;
  scroller.scrollBy({
    left: isAcross ? 0 : box.left - view.left - Math.max(48, (view.width - box.width) / 2),
    top: isDown ? 0 : box.top + box.height / 2 - view.top - view.height / 2,
  });
}

/** Calls `take` with the text of the cell that is clicked, and its spot. */
export function onPick(take) {
  for (const table of tables) {
    table.classList.add("is-pickable");
    // The field keeps the focus.
    table.addEventListener("mousedown", (event) => event.preventDefault());
    table.addEventListener("click", (event) => {
      const cell = event.target.closest("[data-at]");
      if (!cell?.textContent) return;
      take(cell.textContent, [table.dataset.name, ...cell.dataset.at.split(":").map(Number)], { adding: event.shiftKey });
    });
  }
}
