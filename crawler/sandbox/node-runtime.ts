import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Launch } from "./launch.ts";
import { SYSTEM_PATH } from "./paths.ts";

const INSIDE = "/runtime/node";
// Debian keeps some of Node's built-in modules here.
const DEBIAN_BUILTINS = "/usr/share/nodejs";

/** Starts the Node that runs the crawler. Add the package's mount and its script. */
export function nodeRuntime(): Launch {
  const prefix = dirname(dirname(process.execPath));
  const mounts = [
    { host: process.execPath, inside: `${INSIDE}/bin/node` },
    // conda-forge's build loads its libraries from its own prefix.
    { host: join(prefix, "lib"), inside: `${INSIDE}/lib`, needed: existsSync(join(prefix, "conda-meta")) },
    { host: DEBIAN_BUILTINS, inside: DEBIAN_BUILTINS, needed: prefix === "/usr" && existsSync(DEBIAN_BUILTINS) },
  ];
  return {
    mounts: mounts.filter(({ needed = true }) => needed).map(({ host, inside }) => ({ host, inside })),
    command: [`${INSIDE}/bin/node`],
    environment: { PATH: `${INSIDE}/bin:${SYSTEM_PATH}` },
  };
}
