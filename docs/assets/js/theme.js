/** Mend the theme's use of the keyboard. */

const drawer = /** @type {HTMLInputElement} */ (document.getElementById("__drawer"));
const menu = /** @type {HTMLElement} */ (document.querySelector(".menu"));
const links = /** @type {HTMLElement} */ (document.querySelector(".md-sidebar--primary"));

menu.onclick = () => drawer.click();
drawer.addEventListener("change", () => {
  menu.setAttribute("aria-expanded", String(drawer.checked));
  if (drawer.checked) links.querySelector("a")?.focus();
});
links.addEventListener("focusout", ({ relatedTarget }) => {
  if (drawer.checked && relatedTarget instanceof Node && !links.contains(relatedTarget)) drawer.click();
});

document.addEventListener("keydown", (event) => {
  // The theme listens on the window, where a stray "n" or "p" would open another page.
  if (/^[npfs,./]$/.test(event.key)) event.stopPropagation();
  if (event.key === "Escape" && drawer.checked) menu.focus();
});
