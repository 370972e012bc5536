// The document's pages: lighting places on them, and picking their words.
const scroller = document.getElementById("sheets");
const sheets = [...scroller.querySelectorAll(".sheet")];
const ZOOMS = [0.6, 0.8, 1, 1.4, 2, 3];
const DRAG_PIXELS = 5;
const lines = new Map();
let zoom = ZOOMS.indexOf(1);

function shape(name, attributes, element = document.createElementNS("http://www.w3.org/2000/svg", name)) {
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

/** From edges as fractions of the page to a rectangle in its drawing. */
function placed(sheet, [left, top, right, bottom], margin = 0) {
  const { width, height } = sheet.querySelector("svg").viewBox.baseVal;
  return {
    x: left * width - margin,
    y: top * height - margin,
    width: (right - left) * width + 2 * margin,
    height: (bottom - top) * height + 2 * margin,
  };
}

function linesOf(sheet) {
  if (!lines.has(sheet)) {
    const loading = fetch(sheet.dataset.words).then((response) => response.json());
    lines.set(sheet, loading.then((page) => page.lines, () => (lines.delete(sheet), [])));
  }
  return lines.get(sheet);
}

async function print(sheet) {
  const words = (await linesOf(sheet)).flatMap((line) => line.words.map(([text, ...box], index) => {
    const { x, y, width, height } = placed(sheet, box);
    const size = Math.min(height, line.size * 1000);
    const word = shape("text", {
      x, y: y + height / 2, textLength: width, lengthAdjust: "spacingAndGlyphs",
      "font-size": size * 0.92, "font-weight": line.bold ? 650 : 400, class: line.struck.includes(index) ? "struck" : "",
    });
    word.textContent = text;
    return word;
  }));
  sheet.querySelector(".print").replaceChildren(...words);
}

/** Each spot is a sheet's index and a box. The first is brought into view, with as many others as fit. */
export function light(spots, { faint = [], scroll = true } = {}) {
  for (const sheet of sheets) sheet.querySelector(".lights").replaceChildren();
  const draw = (kind) => ([index, ...box]) => sheets[index].querySelector(".lights").appendChild(
    shape("rect", { ...placed(sheets[index], box, 4), rx: 4, class: kind }),
  );
  faint.forEach(draw("faint"));
  const lit = spots.map(draw("lit"));
  const view = scroller.getBoundingClientRect();
  const boxes = lit.map((rect) => rect.getBoundingClientRect());
  if (!scroll || !boxes.length) return;
  let [box] = boxes;
  for (const other of boxes) {
    const [left, top, right, bottom] = around([box, other].map((one) => [one.left, one.top, one.right, one.bottom]));
    if (bottom - top < 0.85 * view.height && right - left < view.width) box = new DOMRect(left, top, right - left, bottom - top);
  }
  if (box.top >= view.top && box.bottom <= view.bottom && box.left >= view.left && box.right <= view.right) return;
  scroller.scrollBy({
    top: box.top + box.height / 2 - view.top - view.height / 2,
    left: box.left + box.width / 2 - view.left - view.width / 2,
  });
}

function pointIn(sheet, event) {
  const { left, top, width, height } = sheet.getBoundingClientRect();
  return [(event.clientX - left) / width, (event.clientY - top) / height];
}

const holds = ([left, top, right, bottom], [x, y], slack = 0) =>
  x >= left - slack && x <= right + slack && y >= top - slack && y <= bottom + slack;
const middle = ([, left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];
const around = (boxes) => [Math.min, Math.min, Math.max, Math.max].map((end, edge) => end(...boxes.map((box) => box[edge])));

function wordsAt(page, point, wholeLine) {
  for (const slack of [0, 0.006]) {
    for (const line of page) {
      const word = line.words.find(([, ...box]) => holds(box, point, slack));
      if (word) return [wholeLine ? line.words : [word]];
    }
  }
  return [];
}

function wordsIn(page, box) {
  return page.map((line) => line.words.filter((word) => holds(box, middle(word)))).filter((words) => words.length);
}

/** As a table is read: along each row, and then down. */
function byRows(found) {
  return found.sort((one, other) => {
    const [a, b] = [boxOf([one]), boxOf([other])];
    const shared = Math.min(a[3], b[3]) - Math.max(a[1], b[1]);
    return shared > Math.min(a[3] - a[1], b[3] - b[1]) / 2 ? a[0] - b[0] : a[1] - b[1];
  });
}

function outline(sheet, box) {
  shape("rect", box ? placed(sheet, box, 2) : { width: 0, height: 0 }, sheet.querySelector(".picked"));
}

const boxOf = (found) => (found.length ? around(found.flat().map(([, ...box]) => box)) : null);

/** Calls `take` with the text that is clicked or boxed, a line for each printed line, and its spot. */
export function onPick(take, { wholeLines, asTable }) {
  sheets.forEach((sheet, index) => {
    let start = null;
    const dragged = (event) => {
      if (!start || Math.hypot(event.clientX - start.x, event.clientY - start.y) < DRAG_PIXELS) return null;
      return around([start.point, pointIn(sheet, event)].map((point) => [...point, ...point]));
    };
    sheet.classList.add("is-pickable");
    // The field keeps the focus.
    sheet.addEventListener("mousedown", (event) => event.preventDefault());
    sheet.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      start = { x: event.clientX, y: event.clientY, point: pointIn(sheet, event) };
      sheet.setPointerCapture(event.pointerId);
    });
    sheet.addEventListener("pointermove", async (event) => {
      const [box, point] = [dragged(event), pointIn(sheet, event)];
      outline(sheet, box ?? boxOf(wordsAt(await linesOf(sheet), point, wholeLines())));
    });
    for (const ending of ["pointercancel", "pointerleave"]) {
      sheet.addEventListener(ending, () => {
        start = null;
        outline(sheet, null);
      });
    }
    sheet.addEventListener("pointerup", async (event) => {
      if (!start) return;
      const [box, point] = [dragged(event), start.point];
      start = null;
      const page = await linesOf(sheet);
      const found = box ? wordsIn(page, box) : wordsAt(page, point, wholeLines());
      outline(sheet, null);
      if (!found.length) return;
      const text = (asTable() ? byRows(found) : found).map((words) => words.map(([word]) => word).join(" ")).join("\n");
      take(text, [index, ...boxOf(found)], { adding: event.shiftKey });
    });
  });
}

const nearby = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    nearby.unobserve(target);
    // The words stand in until the picture comes, and for good if it does not.
    if (target.matches(".is-text, .is-loading")) print(target);
  }
}, { root: scroller, rootMargin: "100%" });

for (const sheet of sheets) {
  const picture = sheet.querySelector("img");
  const settle = () => sheet.classList.replace("is-loading", picture.naturalWidth ? "is-drawn" : "is-text");
  if (picture?.complete && picture.currentSrc) settle();
  for (const ending of ["load", "error"]) picture?.addEventListener(ending, settle);
  nearby.observe(sheet);
}

for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => {
    const centre = (scroller.scrollTop + scroller.clientHeight / 2) / scroller.scrollHeight;
    zoom = Math.max(0, Math.min(ZOOMS.length - 1, zoom + Number(button.dataset.zoom)));
    scroller.style.setProperty("--zoom", ZOOMS[zoom]);
    scroller.scrollTo({
      top: centre * scroller.scrollHeight - scroller.clientHeight / 2,
      left: (scroller.scrollWidth - scroller.clientWidth) / 2,
      behavior: "instant",
    });
  });
}
