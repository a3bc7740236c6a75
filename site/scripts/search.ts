// The search dialog. It opens at once, so that no keystroke is lost.
import { element } from "./element.ts";
import { HINT, searchBox } from "./search-box.ts";

const dialog = Object.assign(document.createElement("dialog"), { className: "search", ariaLabel: "Search" });
dialog.innerHTML = `
  <form method="dialog">
    <label class="query">
      <span class="unseen">Search servers and guides</span>
      <input type="search" placeholder="Search servers and guides" autocomplete="off" spellcheck="false">
    </label>
    <button>Close</button>
  </form>
  <div class="hits"></div>
  <p role="status">${HINT}</p>`;
searchBox(dialog, ["exact", "guide", "server"]);

export function openSearch(): void {
  if (!dialog.open) document.body.appendChild(dialog).showModal();
  element<HTMLInputElement>("input", dialog).select();
}

dialog.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  // A search field would take the first Escape to clear itself.
  event.preventDefault();
  dialog.close();
});

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || (target as Element).closest("a")) dialog.close();
});
