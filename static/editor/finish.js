// Proposals can be accepted only while they answer the ticks on the screen. htmx fetches new ones after each tick.
function compare() {
  const proposals = document.getElementById("proposals");
  const ticked = [...document.querySelectorAll("#without :checked:enabled")].map((box) => box.value);
  const isOutdated = ticked.sort().join("|") !== proposals.dataset.without.split("|").sort().join("|");
  proposals.setAttribute("aria-busy", isOutdated);
  for (const button of proposals.querySelectorAll("button")) button.disabled = isOutdated;
}

for (const name of ["change", "pageshow", "htmx:after:settle"]) addEventListener(name, compare);
