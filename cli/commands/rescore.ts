import type { Command } from "commander";
import { asWriter } from "../../crawler/run/crawl.ts";
import { rescore } from "../../crawler/run/rescore.ts";
import { commitOption, dataOption, nowOption } from "../options.ts";
import { type CrawlerOptions, runCrawler } from "../run-crawler.ts";

export function configure(command: Command): void {
  command
    .addOption(dataOption())
    .addOption(commitOption())
    .addOption(nowOption())
    .action((options: CrawlerOptions) =>
      runCrawler(options, async (run) => {
        const { today } = run.context;
        const summary = await asWriter(run, today, () => rescore(run, today));
        return [summary ?? `No score is waiting for rubric ${run.rubric.version}.\n`];
      }),
    );
}
