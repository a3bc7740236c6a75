import { writeFileSync } from "node:fs";
import { withCorpus } from "./command.ts";
import { examplesOf } from "./examples.ts";
import { regress } from "./regression.ts";

withCorpus("node eval/fit.ts", (inputs) => {
  const file = new URL("../checks/schema-quality/injection/weights.json", import.meta.url);
  writeFileSync(file, `${JSON.stringify(regress(examplesOf(inputs)), null, 2)}\n`);
});
