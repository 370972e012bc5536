// A value's source cell opens over the page, scrolled into view.
const showLit = () => document.querySelector(".excerpt .is-lit")?.scrollIntoView({ block: "nearest", inline: "center" });
showLit();

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-source]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  await htmx.ajax("GET", link.href, "#source-cell");
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "source-cell") return;
  target.closest("dialog").showModal();
  showLit();
});
