/** Offer Python in the page. The build adds this script only if the site has the runtime. */

for (const block of document.querySelectorAll(".block.visible")) {
  // The block's output may be highlighted too, so find the box that holds its code.
  const code = block.getAttribute("data-code")?.trim();
  const boxes = [...block.querySelectorAll("pre > code")];
  const source = boxes.find((box) => box.textContent?.trim() === code) ?? boxes[0];
  const button = Object.assign(document.createElement("button"), { className: "edit", textContent: "Edit" });
  button.onclick = () =>
    import("../editor/edit.js")
      .then(({ edit }) => edit(block, button))
      .catch(() => {
        button.textContent = "The editor did not load. Reload the page to try again.";
      });
  source.before(button);
}

const form = document.querySelector("form.your-table");
if (form instanceof HTMLFormElement) import("../table/table.js").then(({ start }) => start(form));
