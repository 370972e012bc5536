// One dialog changes the tour's price, or that of one date.
for (const button of document.querySelectorAll('[data-opens="reprice"]')) {
  button.addEventListener("click", () => {
    const { row = "", date = "", price } = button.dataset;
    const { elements } = document.querySelector("#reprice form");
    elements.row.value = row;
    elements.price.value = price;
    elements.price.select();
    document.getElementById("reprice-date").textContent = date;
    document.getElementById("reprice-hint")?.toggleAttribute("hidden", row !== "");
  });
}
