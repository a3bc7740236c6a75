// The servers that a pasted name, package, command or URL stands for.
import { bareAddress, fillsTemplate, nameIn, placeInRepository } from "./addresses.ts";
import { type Read, ROWS_PER_FILE, rowsPath } from "./files.ts";
import type { readPasted } from "./pasted.ts";
import { addressKeys, keysOf, nameKey, packageKey, type Row, templateKey } from "./row.ts";
import { documentsWith } from "./terms.ts";
import { wordsOf } from "./words.ts";

/** How many listings of one repository, or of templates on one domain, are tried. */
const MAX_CANDIDATES = 50;
/** A plain word never names a package, or whoever registered "weather" would lead that search. */
const BARE_NAME = /^(?=.*[-_.]\w)\w[\w.-]*$/;
const MAY_BE_PASTED =
  /[@/]|^\W*[\w.-]+[:=[]\S+\W*$|^\W\S+[-_.]\S+$|\b(\w+x|dlx|exec|run|install|pull) +\S*[-_.]\w|^\w+x +\S+$|\s-\w/;

export type LoadPasted = () => Promise<{ readPasted: typeof readPasted }>;

export interface Exact {
  server: number;
  isProven: boolean;
  /** Whether this is the component that was named. */
  names(id: string): boolean;
}

export interface Named {
  exact: Exact[];
  /** What is left to look for in words. */
  words: string;
  /** It names one thing beyond doubt, so anything but an exact match is something else. */
  isSpecific: boolean;
  shareable: string;
}

export async function rowOf(read: Read, server: number): Promise<Row> {
  return (await read<Row[]>(rowsPath(server)))[server % ROWS_PER_FILE] as Row;
}

export async function namedBy(read: Read, text: string, loadPasted: LoadPasted): Promise<Named> {
  // These are common enough to be worth finding without the descriptors.
  if (BARE_NAME.test(text)) {
    const keys = [nameKey(text), packageKey(text), ...addressKeys(text)];
    const exact = (await Promise.all(keys.map((key) => holdersOf(read, key)))).flat();
    return { exact, words: text.replace(/^io\.github\./, ""), isSpecific: false, shareable: text };
  }
  const pasted = MAY_BE_PASTED.test(text) ? (await loadPasted()).readPasted(text) : undefined;
  if (!pasted) return { exact: [], words: text, isSpecific: false, shareable: text };
  const { ids, urls, names } = pasted;
  const lookUp = async (keys: string[]) =>
    (await Promise.all([...new Set(keys)].map((key) => holdersOf(read, key)))).flat();

  // From the closest reading to the loosest. The first that finds anything stands.
  const attempts = [
    () => lookUp(names.length === 1 ? [nameKey(text.replace(/^\W+|(@[^/]*|\W+)$/g, ""))] : []),
    () =>
      lookUp([
        ...ids.filter((id) => !/^https?:/.test(id)).flatMap(keysOf),
        ...urls.flatMap((url) => addressKeys(url).slice(0, 1)),
      ]),
    () => lookUp(urls.flatMap(addressKeys)),
    async () => (await Promise.all(urls.map((url) => tenantsOf(read, bareAddress(url))))).flat(),
    async () => (await Promise.all(urls.map((url) => builtFrom(read, bareAddress(url))))).flat(),
  ];
  let exact: Exact[] = [];
  for (const attempt of attempts) if (exact.length === 0) exact = await attempt();

  const words = names.length > 0 ? names : urls.map(nameIn);
  const isSpecific = names.length < 2 && /^\W*@|\w:\S|\S\s/.test(text);
  const [best] = exact;
  const listed = best && (await rowOf(read, best.server)).entry;
  // A key can be anywhere in a command or an address, so a link gets only what a listing says, or the bare name.
  const shareable = isSpecific
    ? (listed?.components.find((id) => best?.names(id)) ?? listed?.name ?? words.join(" "))
    : text;
  return { exact, words: words.join(" ").replace(/^io\.github\./, ""), isSpecific, shareable };
}

async function holdersOf(read: Read, key: string): Promise<Exact[]> {
  return (await documentsWith(read, key)).map(({ document, weight }) => ({
    server: document,
    isProven: weight > 0,
    names: (id) => keysOf(id).includes(key),
  }));
}

/** The servers that list a template of which this address is an instance. */
async function tenantsOf(read: Read, address: string): Promise<Exact[]> {
  const names = (id: string) => id.includes("{") && fillsTemplate(address, bareAddress(id));
  const candidates = (await holdersOf(read, templateKey(address))).slice(0, MAX_CANDIDATES);
  const rows = await Promise.all(candidates.map(({ server }) => rowOf(read, server)));
  return candidates.filter((_, at) => rows[at]?.entry.components.some(names)).map((found) => ({ ...found, names }));
}

/** The servers of the repository that this page is in. One repository can hold many, so a folder must be in the name. */
async function builtFrom(read: Read, address: string): Promise<Exact[]> {
  const { repository, folder } = placeInRepository(address) ?? {};
  if (!repository) return [];
  const candidates = (await holdersOf(read, addressKeys(repository)[0] as string)).slice(0, MAX_CANDIDATES);
  if (!folder) return candidates;
  const rows = await Promise.all(candidates.map(({ server }) => rowOf(read, server)));
  const spaced = (name: string) => ` ${wordsOf(name).join(" ")} `;
  return candidates.filter((_, at) => spaced(rows[at]?.entry.name.split("/").at(-1) ?? "").includes(spaced(folder)));
}
