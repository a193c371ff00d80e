// Conveniences only: every page of the lobby works without this file.
"use strict";

for (const input of document.querySelectorAll("input[name=zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone || "";
}

for (const button of navigator.clipboard ? document.querySelectorAll("[data-copy]") : []) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).value);
    button.textContent = "Copied";
  });
}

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
