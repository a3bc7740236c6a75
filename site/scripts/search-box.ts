// A field with results beneath it, as in the dialog and on the home page. The search itself is fetched when needed.
import { element } from "./element.ts";
import type { Hits } from "./search-hits.ts";

const PAUSE_MS = 60;
export const HINT = "Try a need, a package or a command, or a problem such as “my certificate expired”.";

/** `opens` says which sorts of first result Enter opens. For any other it calls `otherwise`. */
export function searchBox(box: HTMLElement, opens: Hits["first"][], otherwise = () => {}): void {
  const input = element<HTMLInputElement>("input", box);
  const list = element(".hits", box);
  const status = element("[role=status]", box);
  let pause: ReturnType<typeof setTimeout>;
  let latest = 0;
  let drawn = "";

  /** Resolves to the sort of the first result, or to false if it failed or a later search has taken over. */
  async function search(untilFirst = false): Promise<Hits["first"] | false> {
    clearTimeout(pause);
    const number = ++latest;
    const text = input.value.trim();
    const show = (markup: string, message: string) => {
      if (number !== latest) return;
      // Drawing the same links again would take the focus from one.
      if (drawn !== markup) list.innerHTML = drawn = markup;
      status.textContent = message;
    };
    let first: Hits["first"];
    try {
      if (!text) show("", HINT);
      for await (const hits of text ? (await import("./search-hits.ts")).hitsFor(text) : []) {
        show(String(hits.markup), hits.status);
        first = hits.first;
        if (untilFirst || number !== latest) break;
      }
    } catch {
      show("", "The search index did not load. Press Enter to try again, or reload the page.");
      return false;
    }
    return number === latest && first;
  }

  input.addEventListener("input", () => {
    status.textContent = "Searching…";
    latest++;
    clearTimeout(pause);
    pause = setTimeout(search, PAUSE_MS);
  });

  box.addEventListener("keydown", async (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && !(event.key === "Enter" && event.target === input && !event.isComposing)) return;
    event.preventDefault();
    if (step)
      return stops.at((stops.indexOf(document.activeElement as HTMLInputElement) + step) % stops.length)?.focus();
    // What is on show may be for the text before.
    const first = await search(true);
    if (first && opens.includes(first)) list.querySelector("a")?.click();
    else if (first !== false) otherwise();
  });
}
