// The client that @modelcontextprotocol/conformance runs: one probe of the URL that it passes last.

import { Config } from "../../crawler/config.ts";
import { createNetwork } from "../../crawler/net/network.ts";
import { remoteIdentity } from "../../scoring/identity.ts";
import { observeWhole } from "../support/judged.ts";

const config = Config.parse({ services: { others: "off" } });
const network = createNetwork(config);
const declaration = { ...remoteIdentity(process.argv.at(-1)), transport: "streamable-http" };
const target = { id: declaration.id, kind: "remote", namedBy: [{ declaration }], typed: true };
console.log(JSON.stringify(await observeWhole(target, { config, network, today: "2027-03-01" })));
await network.close();
