// Ties the board to the turn form: a tap on either shows on both.
const radios = () => [...document.querySelectorAll(".turn input[name=room]")];

function light() {
  const chosen = radios().find((radio) => radio.checked)?.value;
  for (const place of document.querySelectorAll(".board [data-place]")) {
    place.classList.toggle("chosen", place.dataset.place === chosen);
  }
  // The form has the same choices, so a keyboard need not wade through the board.
  for (const link of document.querySelectorAll(".board a")) link.setAttribute("tabindex", "-1");
}

document.addEventListener("click", (event) => {
  const place = event.target.closest(".board a")?.querySelector("[data-place]").dataset.place;
  const radio = radios().find((radio) => radio.value === place);
  if (!radio) return;
  event.preventDefault();
  radio.checked = true;
  const squares = radio.closest("details");
  if (squares) squares.open = true;
  light();
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  document.getElementById("send").scrollIntoView({ block: "nearest", behavior: calm ? "auto" : "smooth" });
});
document.addEventListener("change", light);
document.addEventListener("refreshed", light);
light();
