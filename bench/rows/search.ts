// The search at 150,000 servers. Only their index is built: the pages are those of a small site.
import { join } from "node:path";
import { judge, measure, show } from "../measure.ts";
import { MCP_TRUST, script, syntheticData, WORKSPACE } from "../workspace.ts";

const site = join(WORKSPACE, "site-search");
await measure([MCP_TRUST, "build", "--data", await syntheticData(100), "--out", site]);
const index = (servers) => measure([...script("large-index.ts"), site, String(servers)]);
const [few, many] = [await index(30_000), await index(150_000)];
show("inventing and indexing 30000 servers", few);
show("inventing and indexing 150000 servers", many);
const [small, large] = [few, many].map(({ stdout }) => JSON.parse(stdout));
judge("growth of the index's CPU, for five times the input", large.seconds / small.seconds, { atMost: 5.5 });

const browser = JSON.parse((await measure([...script("directory-filter.ts"), site])).stdout);
judge("ms for the slowest keystroke", browser.slowestKeystrokeMs, { atMost: 50 });
judge("KB before the first results", browser.firstResultsBytes / 1000, { atMost: 500 });
