import { expect, test } from "vitest";
import { remoteIdentity } from "../../scoring/identity.ts";
import { project } from "../support/data-folder.ts";
import { flawless } from "../world/definitions.ts";
import { remoteListing } from "../world/registry.ts";
import { world } from "./harness.ts";

test("a crawl captures all 500 endpoints of a host that allows four requests at once, one with a 2 MB list", async () => {
  const host = world.host("gateway.test", { maxAtOnce: 4 });
  const [tool] = flawless().tools;
  const long = Array.from({ length: 200 }, (_, n) => ({
    ...tool,
    name: `search_${n}`,
    _meta: { pad: "x".repeat(10_500) },
  }));
  const endpoints = Array.from({ length: 500 }, (_, n) =>
    world.add(`https://gateway.test/${n}`, {
      definitions: { tools: n === 0 ? long : [tool] },
      ...(n % 10 === 1 && { transport: "sse" }),
      ...(n % 10 === 2 && { revision: "2025-11-25", streams: true }),
    }),
  );
  // Other clients of the host sometimes use up its allowance too.
  endpoints[250].intercept = (_, response) =>
    endpoints[250].calls.length === 2 && response.writeHead(429, { "retry-after": "1" }).end();

  const listings = endpoints.map(({ url }, n) => remoteListing(`test.gateway/s${n}`, url));
  const folder = project({ services: { others: "off" }, network: world.network() }, { env: world.env, listings });
  await folder.crawl(0);

  const directory = folder.directory();
  for (const { url, definitions } of endpoints) {
    expect(directory.capture(remoteIdentity(url).id).tools).toHaveLength(definitions.tools.length);
  }
  // The host may hear of a new request just before it hears that a stream was closed.
  expect(host.throttled).toBeLessThan(5);
});
