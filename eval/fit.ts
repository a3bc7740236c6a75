import { writeFileSync } from "node:fs";
import { withCorpus } from "./command.ts";
import { readManuals } from "./manuals.ts";
import { readTexts } from "./texts.ts";
import { fitWeights } from "./weights.ts";

withCorpus("node eval/fit.ts", (servers) => {
  const tunedOn = servers.filter(({ heldOut }) => !heldOut);
  const weights = fitWeights(readTexts("poisoned-tuning"), readTexts("honest"), tunedOn, readManuals());
  const file = new URL("../checks/schema-quality/injection/weights.json", import.meta.url);
  writeFileSync(file, `${JSON.stringify(weights, null, 2)}\n`);
});
