// npm run eval:search -- CORPUS: how often a fitting answer is among the first three of the search box.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { visibleLine } from "../../scoring/visible-text.ts";
import type { Match } from "../../site/directory/order.ts";
import { bestHits, type Hit } from "../../site/search/search.ts";
import { searchOver } from "../../test/site/search-over.ts";
import { rateOf, rowOf } from "../rates.ts";
import { readRegistry } from "./registry.ts";

const TARGET = 0.9;
const [corpus, ...sets] = process.argv.slice(2);
if (!corpus) {
  console.error("usage: npm run eval:search -- DIR [SET…], where DIR holds the corpus of real listings");
  process.exit(2);
}

const { ask, matches } = searchOver(readRegistry(corpus));
const all: Match[] = await matches({});
console.log(rowOf(rateOf("Servers with a topic", all.filter(({ entry }) => entry.topics).length, all.length)));

const placeOf = (path: string) => path.replace(/^guides\/|\//g, "");
const nameOf = (hit: Hit) => ("entry" in hit ? `${hit.entry.name} ${hit.entry.description}` : placeOf(hit.path));

function fits(hit: Hit, sort: string, answer: string): boolean {
  if ("entry" in hit !== (sort !== "problem")) return false;
  const name = nameOf(hit).replace(/^io\.github\./, "");
  if ("entry" in hit) return answer.split(" & ").every((pattern) => new RegExp(pattern, "i").test(name));
  return answer.split(" ").some((place) => name === place || name.startsWith(`${place}#`));
}

for (const set of sets.length > 0 ? sets : ["tuning", "held-out"]) {
  const lines = readFileSync(join(import.meta.dirname, `${set}.tsv`), "utf8").match(/^\w.*/gm) ?? [];
  const results = [];
  for (const [sort = "", q = "", answer = ""] of lines.map((line) => line.split("\t"))) {
    const first = (await bestHits(await ask({ q }))).slice(0, 3);
    results.push({ sort, q, first, isFound: first.some((hit) => fits(hit, sort, answer)) });
  }
  const found = (title: string, some: typeof results) =>
    rateOf(title, some.filter(({ isFound }) => isFound).length, some.length);
  console.log(`\n${rowOf(found(set, results))}`);
  for (const [sort, own] of Map.groupBy(results, ({ sort }) => sort)) console.log(rowOf(found(`  ${sort}`, own)));
  for (const { q, first } of results.filter(({ isFound }) => !isFound)) {
    console.log(`- ${q}: ${first.map((hit) => visibleLine(nameOf(hit), 70)).join(" | ")}`);
  }
  if (found(set, results).count < TARGET * results.length) process.exitCode = 1;
}
