import type { Command } from "commander";
import { troubles } from "../../crawler/run/health.ts";
import { readManifest } from "../../crawler/store/read.ts";
import { InputError } from "../../scoring/input-error.ts";
import { dataOption } from "../options.ts";

export function configure(command: Command): void {
  command.addOption(dataOption()).action(({ data }: { data: string }) => {
    const manifest = readManifest(data);
    if (!manifest) throw new InputError("no crawl has been stored here", { file: data });
    const found = troubles(manifest);
    console.log(found.length > 0 ? found.join("\n") : `The crawl of ${manifest.date} needs no attention.`);
    if (found.length > 0) process.exitCode = 1;
  });
}
