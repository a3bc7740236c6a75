import { createServer } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { afterAll, beforeEach, expect, test } from "vitest";
import { stringify } from "yaml";
import { proxyChooser } from "../../crawler/net/proxy.ts";
import { signalsIn } from "../../scoring/summary.ts";
import { cli } from "../support/cli.ts";
import { project } from "../support/data-folder.ts";
import { scratch } from "../support/scratch.ts";
import { listen, startEndpoints } from "../world/endpoints.ts";
import { startNpmRegistry } from "../world/npm-registry.ts";

const [endpoints, npm] = await Promise.all([startEndpoints(), startNpmRegistry()]);
const { connectTo } = endpoints.network();
const portOf = (address) => Number(address.split(":").at(-1));

/** Only the proxy knows where these names lead, and it connects to nothing but these stand-ins. */
const PORTS = { "npm.test:80": portOf(npm.url) };
const asked = [];
const proxy = createServer().on("connect", ({ url, headers }, socket) => {
  asked.push([url, headers["proxy-authorization"]].filter(Boolean).join(" "));
  if (url.startsWith("blocked.")) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  socket.write("HTTP/1.1 200 OK\r\n\r\n");
  pipeline(socket, connect(PORTS[url] ?? portOf(connectTo["*.test:443"]), "127.0.0.1"), socket, () => {});
});
const address = `127.0.0.1:${await listen(proxy)}`;
beforeEach(() => void asked.splice(0));
afterAll(() => Promise.all([endpoints.close(), npm.close(), proxy.close()]));

async function check(target, env, files = {}, services = {}) {
  const config = { services: { ...services, others: "off" }, network: { retries: 0, backoffSeconds: 0.001 } };
  const cwd = scratch({ "mcp-trust.yaml": stringify(config), ...files });
  const result = await cli(["check", target, "--json"], { cwd, env: { ...endpoints.env, ...env } });
  const report = JSON.parse(result.stdout);
  return { ...result, report, found: Object.fromEntries(signalsIn(report).map(({ id, finding }) => [id, finding.id])) };
}

test("an endpoint is read through the proxy, and what that hides is unverified", async () => {
  endpoints.add("https://far.test/mcp");
  const { report, found, stdout } = await check("https://far.test/mcp", {
    HTTPS_PROXY: `http://me:open%40sesame@${address}`,
  });
  expect([report.tools.length, new Set(asked)]).toEqual([3, new Set([`far.test:443 Basic ${btoa("me:open@sesame")}`])]);
  expect(found).toMatchObject({ "endpoint.tls": "unverified.proxy", "endpoint.https": "unverified.proxy" });
  expect(stdout).not.toContain("sesame");
});

test.each(["blocked", "untrusted"])("what may be the proxy's doing is not held against a host: %s", async (name) => {
  endpoints.add(`https://${name}.test/mcp`);
  const { report, found, exitCode } = await check(`https://${name}.test/mcp`, {
    https_proxy: address,
    NODE_EXTRA_CA_CERTS: "",
  });
  expect([exitCode, report.critical, report.outage, found["endpoint.tls"]]).toEqual([
    1,
    [],
    undefined,
    "unverified.proxy",
  ]);
});

test("a listed URL must pass the guard first, and the proxy is given the address that passed", async () => {
  endpoints.add("https://allowed.test/mcp");
  const urls = ["allowed", "private", "unresolved"].map((name) => `https://${name}.test/mcp`);
  const network = {
    allowPrivate: ["192.0.2.2/32"],
    connectTo: { "allowed.test": "192.0.2.2", "private.test": "192.0.2.3" },
  };
  const listings = [{ name: "test.listed/mcp", remotes: urls.map((url) => ({ type: "streamable-http", url })) }];
  const env = { ...endpoints.env, HTTPS_PROXY: address };
  const directory = project({ services: { endpoints: "default", others: "off" }, network }, { env, listings });
  await directory.crawl(0);
  const found = urls.map(
    (url) => signalsIn(directory.directory().component(url)).find(({ id }) => id === "transport.kind").finding.id,
  );
  expect(found).toEqual(["transport.spoken", "unverified.private-address", "unverified.proxy"]);
  expect(new Set(asked)).toEqual(new Set(["192.0.2.2:443"]));
});

test("npm's own proxy serves its registry", async () => {
  await npm.publish({ name: "tides.test" });
  const files = { "package.json": "{}", ".npmrc": `proxy=http://${address}` };
  const { report } = await check("npm:tides.test", { npm_config_registry: "http://npm.test/" }, files, {
    npm: "default",
  });
  expect([report.release.version, asked[0]]).toEqual(["1.0.0", "npm.test:80"]);
});

test.each([
  ["https://a.corp.test/", "other.test, corp.test", false],
  ["https://corp.test/", ".corp.test", false],
  ["https://a.corp.test/", "*.CORP.test", false],
  ["https://notcorp.test/", "corp.test", true],
  ["https://corp.test/", "corp.test:8443", true],
  ["https://corp.test:8443/", "corp.test:8443", false],
  ["https://192.0.2.7/", "192.0.2.0/24", false],
  ["https://[2001:db8::1]/", "2001:db8::1", false],
  ["https://corp.test/", "*", false],
  ["https://localhost/", "", false],
  ["http://corp.test/", "", false],
])("%s with NO_PROXY=%s is proxied: %s", (url, NO_PROXY, expected) => {
  expect(!!proxyChooser({}, { HTTPS_PROXY: "proxy.test:3128", NO_PROXY })(new URL(url))).toBe(expected);
});
