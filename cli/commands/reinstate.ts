import type { Command } from "commander";
import { reinstate, reinstateAnswering } from "../../crawler/run/reinstate.ts";
import { InputError } from "../../scoring/input-error.ts";
import { commitOption, configOption, dataOption, nowOption } from "../options.ts";
import { type CrawlerOptions, runCrawler } from "../run-crawler.ts";

export function configure(command: Command): void {
  command
    .argument("[id...]", "a component (its URL, or a package such as npm:name), or a server's name")
    .option("--answering", "probe every dead component, and reinstate those that answer")
    .addOption(dataOption())
    .addOption(configOption())
    .addOption(commitOption())
    .addOption(nowOption())
    .action((names: string[], options: CrawlerOptions & { answering?: boolean }) => {
      if (names.length > 0 === !!options.answering) throw new InputError("name what to reinstate, or give --answering");
      return runCrawler(options, (run) => (options.answering ? reinstateAnswering(run) : reinstate(run, names)));
    });
}
