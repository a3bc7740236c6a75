import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse as parseHost } from "tldts";
import { z } from "zod";
import { componentIdOf, isEndpoint } from "../../scoring/identity.ts";
import { readYamlInput } from "../read-input.ts";

const idThat = (fits: (id: string) => boolean, message: string) =>
  z.string().transform(componentIdOf).pipe(z.string(message).refine(fits, message));

const Host = z
  .string()
  .transform((text) => {
    const name = text.trim().replace(/^\*\.|\.$/g, "");
    return /^\[[\da-f:.]+\]$|^[^\s/:@*?#]+$/i.test(name) ? URL.parse(`https://${name}`)?.hostname : undefined;
  })
  .pipe(z.string("must be a host name, without a scheme, port or path"))
  .refine((host) => {
    const { isIp, domain } = parseHost(host, { allowPrivateDomains: true });
    return isIp || domain !== null || host === "localhost";
  }, "is a public suffix, which many owners share; name a host under it");

const OptOut = z
  .strictObject({
    url: idThat(isEndpoint, "must be an http or https URL without placeholders").optional(),
    host: Host.optional(),
    package: idThat((id) => !isEndpoint(id), "must be a package such as npm:name").optional(),
    /** For the people who review the file. */
    reason: z.string().nullish(),
  })
  .refine(
    (entry) => [entry.url, entry.host, entry.package].filter(Boolean).length === 1,
    "must have exactly one of url, host and package",
  );

/** Reads data/opt-outs.yaml into a test of a component's id. */
export function loadOptOuts(dataDir: string): (id: string) => boolean {
  const file = join(dataDir, "opt-outs.yaml");
  const schema = z.array(OptOut, "must be a list, each entry starting with `- url:`, `- host:` or `- package:`");
  const entries = existsSync(file) ? readYamlInput(file, schema.default([])) : [];
  const named = new Set(entries.map(({ url, host, package: id }) => (url ? endpointKey(new URL(url)) : (host ?? id))));

  return (id) => {
    const url = named.size > 0 && isEndpoint(id) ? URL.parse(id) : null;
    if (!url) return named.has(id);
    const labels = url.hostname.split(".");
    const hosts = labels.map((_, skipped) => labels.slice(skipped).join("."));
    return [endpointKey(url), endpointKey(url, ""), ...hosts].some((key) => named.has(key));
  };
}

/** Another listing must not bring the probes back by spelling the URL with the other scheme or a slash. */
function endpointKey({ host, pathname, search }: URL, query = search): string {
  return `//${host}${pathname.replace(/\/$/, "")}${query}`;
}
