/** Start each live figure, loading only the modules that this page needs. */

for (const figure of document.querySelectorAll("figure")) {
  if (!figure.dataset.live) continue;
  import(`./${figure.dataset.live}.js`).then(({ start }) => {
    start(figure, JSON.parse(figure.querySelector("script")?.text ?? "null"));
    figure.classList.add("live");
  });
}
