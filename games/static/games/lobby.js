// Conveniences only: every page of the lobby works without this file.
"use strict";

for (const input of document.querySelectorAll("input[name=zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone || "";
}

for (const button of navigator.clipboard ? document.querySelectorAll("[data-copy]") : []) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).value);
    button.textContent = button.dataset.copied;
  });
}

// Beside each house rule, what it comes to under the chosen preset. An option's default is its first value.
function showRules() {
  for (const badge of document.querySelectorAll("[data-shows]")) {
    const name = badge.dataset.shows;
    const choices = badge.closest("form").elements[name];
    const value = choices.value || document.querySelector("[name=preset]:checked")?.dataset[name] || choices[1].value;
    badge.textContent = [...choices].find((choice) => choice.value === value).labels[0].querySelector("b").textContent;
    badge.classList.toggle("now", Boolean(choices.value));
    badge.hidden = false;
  }
}
document.addEventListener("change", showRules);
showRules();

// Show who has joined without touching what is being typed, and follow the game once it begins.
const live = document.querySelector("[data-live]")?.dataset.live;
async function refresh() {
  const response = document.hidden ? null : await fetch(location.pathname).catch(() => null);
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(live);
  const shown = document.getElementById(live);
  if (response.redirected || !fresh) location.replace(location.pathname);
  else if (fresh.innerHTML !== shown.innerHTML) shown.replaceWith(fresh);
}
if (live) setInterval(refresh, 5000);
