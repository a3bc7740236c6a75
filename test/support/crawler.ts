import { join } from "node:path";
import { currentRubric } from "../../cli/current-rubric.ts";
import { Config } from "../../crawler/config.ts";
import { createNetwork } from "../../crawler/net/network.ts";
import { crawl } from "../../crawler/run/crawl.ts";
import { troubles } from "../../crawler/run/health.ts";
import { withTally } from "../../crawler/run/tally.ts";
import { openDirectory } from "../../crawler/store/directory.ts";
import { readManifest } from "../../crawler/store/read.ts";
import { dayNumber } from "./data-folder.ts";
import { scratch } from "./scratch.ts";

const { rubric, text: rubricText } = currentRubric();

/** A data folder and the real crawler in this process, which is quick enough for weeks of days. `settings` is asked anew for each run. */
export function crawler(settings) {
  const dataDir = join(scratch({ "data/listings.yaml": "" }), "data");
  const notes = [];

  async function run(day, work) {
    const config = Config.parse(settings());
    const [network, tally] = [createNetwork(config), {}];
    const context = { config, network: withTally(network, tally), today: dayNumber(day) };
    const progress = { update() {}, note: (text) => notes.push(text) };
    try {
      return await work({ dataDir, context, rubric, rubricText, commit: false, progress, tally });
    } finally {
      await network.close();
    }
  }

  return {
    dataDir,
    notes,
    run,
    probe: (day) => run(day, (one) => crawl(one, { index: 1, count: 1, only: "probe" })),
    directory: () => openDirectory(dataDir, rubric),
    report: (id) => openDirectory(dataDir, rubric).component(id),
    troubles: () => troubles(readManifest(dataDir)).join("\n"),
  };
}
