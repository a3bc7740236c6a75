import { element } from "./element.ts";
import { searchBox } from "./search-box.ts";

const form = element<HTMLFormElement>("#ask");
const input = element<HTMLInputElement>("input", form);
const box = form.parentElement as HTMLElement;
const answers = element("#answers");

// A need has many answers, so it leads to the directory.
searchBox(box, ["exact", "guide"], () => box.querySelector<HTMLElement>(".more")?.click());

const toggle = () => answers.toggleAttribute("hidden", !input.value.trim());
input.addEventListener("input", toggle);
input.addEventListener("focus", toggle);
// Something may have been typed before this script arrived.
if (input.value) input.dispatchEvent(new Event("input"));
document.addEventListener("click", ({ target }) => {
  if (!box.contains(target as Node)) answers.hidden = true;
});

// The button does as Enter does. Left to itself, the form would send a pasted key to the site's host.
form.addEventListener("submit", (event) => {
  if (!input.value.trim()) return;
  event.preventDefault();
  input.focus();
  input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
});
