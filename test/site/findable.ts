// Servers to be found, and what people type to find them. The search is tried on these in Node and in a browser.
import { finding } from "../../scoring/findings/index.ts";
import { packaged, remote, server } from "./servers.ts";

const described = (name, description, ...components) => server(name, components, { description });
const unencrypted = { findings: { "endpoint.https": finding("https.plaintext-endpoint") } };
const proven = { release: { version: "1.0.0", markers: ["test.wright/playwright-mcp"] } };

export const FINDABLE = [
  described("test.wright/playwright-mcp", "Automates a web browser", packaged("@wright.test/mcp", proven)),
  described("test.copy/playwright-mcp", "Automates a web browser", packaged("@wright.test/mcp")),
  described("test.lab/gitlab", "Merge requests and pipelines", packaged("lab-tools-test", { kind: "pypi" })),
  described("test.spider/spider", "Scraping for any web page", packaged("images.test/spider/spider", { kind: "oci" })),
  described("test.watch/watch", "Tracks errors in production"),
  described("test.days/days", "Reads and edits your calendar"),
  described("test.tianqi/tianqi", "查询城市的天气预报。Météo"),
  described("test.disk/server-filesystem", "Reads local files", packaged("@disk.test/server-filesystem")),
  described("test.desk/desk", "A help desk", remote("https://{tenant}.desk.test/mcp")),
  described("test.plain/plain", "Has no encryption", remote("http://mcp.plain.test/mcp", unencrypted)),
  described(
    "test.mixed/mixed",
    "A good package and a bad endpoint",
    packaged("mixed.test"),
    remote("https://mcp.mixed.test/mcp", unencrypted),
  ),
];

export const NEEDS = [
  ["browser automation", "test.wright/playwright-mcp"],
  ["manage gitlab issues", "test.lab/gitlab"],
  ["scrape websites", "test.spider/spider"],
  ["error tracking", "test.watch/watch"],
  ["calendars", "test.days/days"],
  ["is there something to automate my brwoser", "test.wright/playwright-mcp"],
];

export const PASTED = [
  ["@wright.test/mcp@latest", "test.wright/playwright-mcp"],
  ["npx -y @wright.test/mcp", "test.wright/playwright-mcp"],
  ["npx -y pair.test", "test.pair/pair"],
  ["@disk.test/server-filesystem", "test.disk/server-filesystem"],
  ['"https://mcp.tides.test/mcp/"', "test.tides/tides"],
  ["https://mcp.tides.test/mcp?api_key=hunter2", "test.tides/tides"],
  ["https://acme.desk.test/mcp", "test.desk/desk"],
  ["https://mcp.gone.test/mcp", "test.gone/departed"],
  ["npm:withdrawn.test", "test.gone/withdrawn"],
];

export const PROBLEMS = [
  ["my certificate expired", "guides/endpoint.tls/#tls.expired"],
  ["my tools use too many tokens", "guides/schema.token-budget/"],
  ["my server returns 401", "guides/endpoint.authorization/"],
  ["why is my score 0", "scoring/#caps-and-warnings"],
  ["CERT_HAS_EXPIRED", "guides/endpoint.tls/#tls.expired"],
  ["postintall", "guides/supply.install-scripts/"],
  ["add my server", "owners/#get-listed"],
  ["how do I remove my server from the list", "owners/#opt-out"],
  ["scoring changelog rubric 1", "changelog/v1/"],
  ["critical.tls", "guides/critical.tls/"],
];
