import { type Command, InvalidArgumentError } from "commander";
import { lateness, troubles } from "../../crawler/run/health.ts";
import { readManifest } from "../../crawler/store/read.ts";
import { type Day, dayOf } from "../../scoring/days.ts";
import { InputError } from "../../scoring/input-error.ts";
import { dataOption, nowOption } from "../options.ts";

function parseDays(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Use a whole number of days, such as 8.");
}

export function configure(command: Command): void {
  command
    .addOption(dataOption())
    .option("--max-age <days>", "how old the last crawl may be", parseDays, 2)
    .addOption(nowOption())
    .action(({ data, maxAge, now = dayOf(new Date()) }: { data: string; maxAge: number; now?: Day }) => {
      const manifest = readManifest(data);
      if (!manifest) throw new InputError("no crawl has been stored here", { file: data });
      const found = [...lateness(manifest, now, maxAge), ...troubles(manifest)];
      console.log(found.length > 0 ? found.join("\n") : `The crawl of ${manifest.date} needs no attention.`);
      if (found.length > 0) process.exitCode = 1;
    });
}
