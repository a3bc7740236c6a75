import { remoteIdentity } from "../../scoring/identity.ts";
import type { Unidentified } from "../../scoring/kinds/runner.ts";
import { type Declaration, hasPlaceholder } from "../../scoring/listing.ts";
import type { Role } from "../report.ts";
import { type Handling, headerHandling } from "./inputs.ts";
import { withoutCredentials } from "./secrets.ts";
import type { Setting } from "./settings.ts";

/** One thing that a configured server runs or connects to. A remote's declaration can hold secrets. */
export type Use =
  | { role: Role; declaration: Declaration; handling?: Handling; isCopy?: boolean }
  | { role: "server"; unidentified: Unidentified };

export function unknownUse(unidentified: Unidentified): Use {
  return { role: "server", unidentified };
}

export function remoteUse(written: string, headers: Setting[] = [], transport?: "sse"): Use {
  const hasVariable = (text: string) => hasPlaceholder(text) || /\$[A-Z_]{2}|%[A-Z_]{3,}%|%7B/.test(text);
  // A variable that only carries a key leaves no doubt about which endpoint is meant.
  const url = hasVariable(written) ? withoutCredentials(written) : written;
  if (hasVariable(url)) return unknownUse("variable");
  const parsed = URL.parse(url.trim());
  if (!parsed || !/^https?:$/.test(parsed.protocol)) return unknownUse("not-http");
  const declaration = { ...remoteIdentity(url), transport: transport ?? guessTransport(parsed) };
  return { role: "server", declaration, handling: headerHandling(headers) };
}

/** Where nothing declares it, the convention of a path that ends in /sse does. */
export function guessTransport(url: URL): "sse" | "streamable-http" {
  return /\/sse\/?$/.test(url.pathname) ? "sse" : "streamable-http";
}
