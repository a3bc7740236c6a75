// Gives a built site the search index of many invented servers, without their pages: node bench/large-index.ts SITE COUNT
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../cli/package-root.ts";
import { siteWriter } from "../site/pipeline/output-folder.ts";
import { writeSearchIndex } from "../site/pipeline/search-index.ts";
import { MANIFEST_PATH } from "../site/published.ts";
import { recordOf } from "../site/search/record.ts";
import { SERVERS } from "../test/site/servers.ts";
import { rubric } from "../test/support/rubric.ts";
import { seededRandom } from "../test/world/invent.ts";

const [site, count] = process.argv.slice(2);
const random = seededRandom(1);
const COMMON = "data search api get list tools agents gateway manage invoices ledger reports".split(" ");
const SYLLABLES = [..."bcdfghjklmnprstvwz"].flatMap((first) => [..."aeiou"].map((second) => first + second));
const invented = () => Array.from({ length: 2 + random.below(3) }, () => random.pick(SYLLABLES)).join("");
const vocabulary = [...COMMON, ...Array.from({ length: 100_000 }, invented)];
/** As in real text, the nth most common word is about n times rarer than the first. */
const skewed = (size) => Math.floor(size ** (random.below(1e6) / 1e6)) - 1;
const words = (length) => Array.from({ length }, () => vocabulary[skewed(vocabulary.length)]);

const models = [SERVERS.flawless, SERVERS.careless, SERVERS.walled, SERVERS.crawlGap, SERVERS.badSibling];
const records = Array.from({ length: Number(count) }, (_, number) => {
  const model = random.pick(models);
  const publisher = random.chance(0.25) ? `crowd${skewed(500)}` : invented();
  const own = `${words(2).join("-")}-${number}`;
  const score = 20 + random.below(80);
  const tools = Array.from({ length: 1 + skewed(60) }, () => ({ name: words(2).join("_") }));
  const components = model.components.map((component) => ({
    ...component,
    id: component.kind === "remote" ? `https://${publisher}.test/${own}/mcp` : `npm:@${publisher}/${own}`,
    score,
    tied: random.chance(0.6),
    ...(component.tokens && { tools, tokens: 100 + random.below(400 * tools.length) }),
  }));
  const about = {
    name: `test.${publisher}/${own}`,
    slug: `test.${publisher}--${own}`,
    title: undefined,
    repository: undefined,
  };
  return recordOf({ ...model, ...about, description: words(11).join(" "), score, components }, rubric);
});

const start = process.cpuUsage();
const write = siteWriter(site);
let [files, bytes] = [0, 0];
const search = await writeSearchIndex(records, PACKAGE_ROOT, (path, content) => {
  [files, bytes] = [files + 1, bytes + content.length];
  write(path, content);
});
const { user, system } = process.cpuUsage(start);
write(MANIFEST_PATH, JSON.stringify({ ...JSON.parse(readFileSync(join(site, MANIFEST_PATH), "utf8")), search }));
console.log(JSON.stringify({ files, bytes, seconds: (user + system) / 1e6 }));
