import { matchingTool, type Query } from "../directory/query.ts";
import { pageCount, pageOf, pager, row } from "../directory/rows.ts";
import { whole } from "../lib/format.ts";
import { html } from "../lib/html.ts";
import { element } from "./element.ts";
import { RemoteCatalogue } from "./load.ts";

const form = element<HTMLFormElement>("#filters");
const fields = [...form.elements] as HTMLInputElement[];
const servers = Number(form.dataset.servers);
const kinds = [...element<HTMLSelectElement>("#filters [name=kind]").options];
const kindLabels = Object.fromEntries(kinds.map(({ value, text }) => [value, text]));
const catalogue = new RemoteCatalogue();
/** Until the reader asks for something, the page keeps the rows that it came with. */
let page: number | undefined;

const queryOf = (): Query =>
  Object.fromEntries(fields.filter(({ value }) => value).map(({ name, value }) => [name, value]));

function addressOf(number: number): string {
  const parameters = String(new URLSearchParams({ ...queryOf(), ...(number > 1 && { page: String(number) }) }));
  return form.action + (parameters && `?${parameters}`);
}

function draw(): void {
  if (page === undefined || catalogue.state === "idle") return;
  const query = queryOf();
  const matches = catalogue.find(query);
  const shown = Math.min(page, pageCount(matches.length));
  const rows = pageOf(matches, shown).map((match) =>
    row({ ...match, tool: matchingTool(match.entry, query) }, kindLabels),
  );
  const progress = {
    loading: ` so far, with ${whole(catalogue.size)} of ${whole(servers)} searched`,
    failed: ", but part of the directory did not load. Reload to try again",
    complete: "",
  };
  element("#results").innerHTML = String(html`${rows}`);
  element("#pager").innerHTML = String(pager(shown, pageCount(matches.length), addressOf));
  element("#tally").textContent =
    `${whole(matches.length)} ${matches.length === 1 ? "server" : "servers"}${query.publisher ? ` from ${query.publisher}` : ""}${progress[catalogue.state]}`;
  element("#nothing").hidden = matches.length > 0 || catalogue.state !== "complete";
  element("#clear").hidden = Object.keys(query).length === 0;
}

function show(number: number): void {
  page = number;
  catalogue.load(servers, draw);
  if (catalogue.size > 0) draw();
}

function showAddress(): void {
  const parameters = new URLSearchParams(location.search);
  for (const field of fields) {
    field.value = parameters.get(field.name) ?? "";
    // A menu that is given a value that it lacks goes blank.
    if (field.value === "") field.value = "";
  }
  if (parameters.size > 0 || page !== undefined)
    show(Math.max(1, Number.parseInt(parameters.get("page") ?? "", 10) || 1));
}

form.addEventListener("focusin", () => catalogue.load(servers, draw));
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  show(1);
  history.replaceState(null, "", addressOf(1));
});

// Links to another view of the directory reuse what has been loaded.
element("main").addEventListener("click", (event) => {
  const anchor = (event.target as Element).closest("a");
  if (
    page === undefined ||
    anchor?.href.split("?")[0] !== form.action ||
    event.ctrlKey ||
    event.metaKey ||
    event.shiftKey
  )
    return;
  event.preventDefault();
  history.pushState(null, "", anchor.href);
  showAddress();
  form.scrollIntoView();
  Object.assign(element("#tally"), { tabIndex: -1 }).focus({ preventScroll: true });
});
addEventListener("popstate", showAddress);
showAddress();
