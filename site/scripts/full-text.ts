// Pagefind holds the full text of the guides and the changelog. It finds what only a passage or a snippet has.
import { link } from "../lib/links.ts";
import { FULL_TEXT_INDEX } from "../search/files.ts";
import type { Place } from "../search/guides.ts";
import { wordsOf } from "../search/words.ts";

const MAX_PAGES = 3;

interface Section {
  title: string;
  url: string;
  /** HTML: Pagefind escapes the text and marks the matches. */
  excerpt: string;
  locations: number[];
}

interface Fragment extends Section {
  content: string;
  meta: { title: string };
  sub_results: Section[];
}

interface Pagefind {
  search(term: string): Promise<{ results: { data(): Promise<Fragment> }[] }>;
}

let opened: Promise<Pagefind> | undefined;

async function open(): Promise<Pagefind> {
  const { createInstance } = await import(/* @vite-ignore */ link(`${FULL_TEXT_INDEX}pagefind.js`));
  const index = createInstance({ basePath: link(FULL_TEXT_INDEX), baseUrl: "/" });
  // A long guide is not a worse answer for being thorough.
  await index.options({ ranking: { pageLength: 0.3 }, excerptLength: 18 });
  return index;
}

/** The pages that hold every word, each at the section that has most. */
export async function findPassages(text: string): Promise<Place[]> {
  const words = wordsOf(text);
  if (words.length === 0) return [];
  opened ??= open();
  const { results } = await (await opened).search(text);
  const fragments = await Promise.all(results.slice(0, MAX_PAGES).map((result) => result.data()));
  // For a word that it lacks, Pagefind settles for any prefix, even one letter.
  const holding = fragments.filter(({ content }) => words.every((word) => content.toLowerCase().includes(word)));
  return holding.map((fragment) => {
    const [best = fragment] = fragment.sub_results.toSorted((a, b) => b.locations.length - a.locations.length);
    const excerpt = new DOMParser().parseFromString(best.excerpt, "text/html").body.textContent;
    const section = best.url.includes("#") ? best.title : undefined;
    return { path: best.url.slice(1), page: fragment.meta.title, section, excerpt };
  });
}
