// Rows of the directory can be picked for comparison. The picks last while the tab is open.
import { MAX_COMPARED } from "../directory/rows.ts";
import { link } from "../lib/links.ts";
import { element } from "./element.ts";

const KEY = "picked";
const tray = element("#picked");
const results = element("#results");
const picked = new Set(stored(() => sessionStorage.getItem(KEY)?.split(",").filter(Boolean)));

/** A browser may refuse all storage. Then the picks last as long as the page. */
function stored<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function update(): void {
  for (const box of results.querySelectorAll("input")) {
    box.checked = picked.has(box.value);
    box.disabled = !box.checked && picked.size >= MAX_COMPARED;
  }
  tray.hidden = picked.size === 0;
  element("span", tray).textContent = `${picked.size} of ${MAX_COMPARED} picked`;
  element<HTMLAnchorElement>("a", tray).href = `${link("compare/")}?servers=${[...picked].join()}`;
  stored(() => sessionStorage.setItem(KEY, [...picked].join()));
}

export function offerPicks(): void {
  for (const row of results.querySelectorAll<HTMLElement>("li:not(:has(.pick))")) {
    const label = Object.assign(document.createElement("label"), { className: "pick" });
    const ariaLabel = `Compare ${element(".heading a", row).textContent}`;
    label.append(
      Object.assign(document.createElement("input"), { type: "checkbox", value: row.dataset.slug, ariaLabel }),
      "Compare",
    );
    element(".tags", row).append(label);
  }
  update();
}

results.addEventListener("change", ({ target }) => {
  const { checked, value } = target as HTMLInputElement;
  picked[checked ? "add" : "delete"](value);
  update();
});
element("button", tray).addEventListener("click", () => {
  picked.clear();
  update();
});
