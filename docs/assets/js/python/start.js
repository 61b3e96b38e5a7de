/** Offer Python in the page. The build adds this script only if the site has the runtime. */

import { savedEdits } from "../editor/saved.js";

const session = () => import("../editor/session.js").then(({ open }) => open());

for (const block of document.querySelectorAll(".block.visible")) {
  const button = Object.assign(document.createElement("button"), { className: "edit", textContent: "Edit" });
  button.onclick = async () => {
    import("./python.js").then(({ warm }) => warm());
    try {
      (await session()).edit(block);
      button.textContent = "Edit";
    } catch {
      button.textContent = "The editor did not load. Try again, or reload.";
    }
  };
  block.querySelector(":scope > .highlight pre > code")?.before(button);
}

if (savedEdits().length) session();

const form = document.querySelector("form.your-table");
if (form instanceof HTMLFormElement) import("../table/table.js").then(({ start }) => start(form));
