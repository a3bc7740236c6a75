import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../cli/package-root.ts";

const SOURCE = [
  "bin",
  "cli",
  "audit",
  "checks",
  "crawler",
  "scoring",
  "site",
  "guides",
  "changelog",
  "astro.config.mjs",
  "tsconfig.json",
  "package.json",
  "package-lock.json",
];

/** Makes `folder` a working copy of this project, without its data, in which the rubric and the checks can be changed. */
export function copyCheckout(folder) {
  for (const path of SOURCE) cpSync(join(PACKAGE_ROOT, path), join(folder, path), { recursive: true });
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  writeFileSync(join(folder, ".gitignore"), "node_modules\npublic\n.astro\n");
}
