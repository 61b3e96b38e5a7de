import { mountFigures } from "./figures/mount.js";

mountFigures(document);

// The theme puts each copy button in an unnamed <nav>, which screen readers list as a landmark.
function unmarkButtonStrips() {
  for (const strip of document.querySelectorAll(".md-code__nav:not([role])")) strip.role = "none";
}
unmarkButtonStrips();
new MutationObserver(unmarkButtonStrips).observe(document.body, { childList: true, subtree: true });
