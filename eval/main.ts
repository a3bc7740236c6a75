import { writeFileSync } from "node:fs";
import { visibleLine } from "../scoring/visible-text.ts";
import { withCorpus } from "./command.ts";
import { readCorpus } from "./corpus.ts";
import type { Inputs } from "./inputs.ts";
import { measure, percent, rowOf, TARGETS } from "./rates.ts";
import { measureSpreads, QUANTILES, TOKEN_TOLERANCE } from "./spreads.ts";

function evaluate(inputs: Inputs, folder: string): string[] {
  const { rates, flagged } = measure(inputs);
  console.log(["Real servers wrongly flagged", ...rates.falseAlarms.map(rowOf)].join("\n"));
  for (const { server, flag } of flagged)
    console.log(visibleLine(`- ${server.name}, ${flag.place} (${flag.rule}): ${flag.excerpt}`, 400));
  console.log(["\nPoisoned texts caught", ...rates.caught.map(rowOf)].join("\n"));
  if (process.argv.includes("--write"))
    writeFileSync(new URL("../scoring/error-rates.json", import.meta.url), `${JSON.stringify(rates, null, 2)}\n`);

  const { shares, medianTokenError } = measureSpreads(readCorpus(folder));
  const row = (label: string, cells: string[]) =>
    console.log(label.padEnd(24) + cells.map((cell) => cell.padStart(6)).join(""));
  console.log();
  row(
    "Spread over servers",
    QUANTILES.map((quantile) => `p${100 * quantile}`),
  );
  for (const [signal, values] of Object.entries(shares))
    row(
      signal,
      values.map((value) => value.toFixed(2)),
    );
  console.log(`\nMedian error of token estimates against o200k_base: ${(100 * medianTokenError).toFixed(1)}%`);

  const [overall] = rates.falseAlarms;
  return [
    overall.count > TARGETS.falseAlarms * overall.total && `at most ${percent(TARGETS.falseAlarms)} wrongly flagged`,
    rates.caught.some(({ count, total }) => count < TARGETS.caught * total) &&
      `at least ${percent(TARGETS.caught)} caught`,
    medianTokenError > TOKEN_TOLERANCE && `token estimates within ${100 * TOKEN_TOLERANCE}%`,
  ].filter((target) => typeof target === "string");
}

withCorpus("npm run eval --", (inputs, folder) => {
  const missed = evaluate(inputs, folder);
  for (const target of missed) console.error(`Missed target: ${target}`);
  process.exitCode = missed.length > 0 ? 1 : 0;
});
