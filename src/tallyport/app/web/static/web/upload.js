// The upload page: the partner's usual kind of data, dropped files, and their names.
const form = document.getElementById("upload");

if (form) {
  const { partner, pack, files, as_of: asOf } = form.elements;
  const usual = JSON.parse(document.getElementById("usual-packs").textContent);
  const drop = form.querySelector(".drop");

  const showDate = () => {
    const isDated = pack.selectedOptions[0].hasAttribute("data-dated");
    document.getElementById("dated").hidden = asOf.disabled = !isDated;
  };
  const suggest = () => {
    pack.value = usual[partner.value] ?? pack.value;
    showDate();
  };
  const showNames = () => {
    const names = [...files.files].map((file) => file.name);
    const more = names.length > 4 ? ` +${names.length - 4}` : "";
    if (names.length) document.getElementById("chosen").textContent = names.slice(0, 4).join(", ") + more;
  };

  partner.addEventListener("change", suggest);
  pack.addEventListener("change", showDate);
  files.addEventListener("change", showNames);
  for (const name of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(name, (event) => {
      event.preventDefault();
      drop.classList.toggle("is-dropping", name === "dragover");
      if (name === "drop") files.files = event.dataTransfer.files;
      showNames();
    });
  }
  suggest();
}
