import npa from "npm-package-arg";
import type { Named } from "../../scoring/kinds/kind.ts";
import type { Unidentified } from "../../scoring/kinds/runner.ts";

export function npmSpec(written: string): Named | Unidentified {
  try {
    const parsed = npa(written);
    const { registry, name, rawSpec } = parsed.type === "alias" ? (parsed as npa.AliasResult).subSpec : parsed;
    if (!registry || !name) return "not-from-registry";
    return { identifier: name, version: rawSpec === "*" ? undefined : rawSpec.replace(/^[=v]+(?=\d)/, "") };
  } catch {
    return "no-package";
  }
}
