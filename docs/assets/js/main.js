// Start each live figure, loading only the modules that this page needs.
for (const figure of document.querySelectorAll("figure")) {
  if (!figure.dataset.live) continue;
  import(`./figures/${figure.dataset.live}.js`).then(({ start }) => {
    start(figure, JSON.parse(figure.querySelector("script")?.text ?? "null"));
    figure.classList.add("live");
  });
}

// The theme puts each copy button in an unnamed <nav>, which screen readers list as a landmark.
function unmarkButtonStrips() {
  for (const strip of document.querySelectorAll(".md-code__nav:not([role])")) strip.role = "none";
}
unmarkButtonStrips();
new MutationObserver(unmarkButtonStrips).observe(document.body, { childList: true, subtree: true });
