import { globSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { afterAll, describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { signalsIn } from "../../scoring/summary.ts";
import { configuration } from "../audit/fixtures.ts";
import { cli } from "../support/cli.ts";
import { project } from "../support/data-folder.ts";
import { scratch } from "../support/scratch.ts";
import { flawless } from "../world/definitions.ts";
import { issuerMetadata, listen, startEndpoints } from "../world/endpoints.ts";
import { sendJson } from "../world/mcp-endpoint.ts";

const TOKEN = "opensesame-0123456789";
const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const BROWSER = here("browser.js");
const endpoints = await startEndpoints();
const settings = () => ({ services: { others: "off" }, network: { ...endpoints.network(), retries: 0 } });

// The browser cannot resolve a .test name, so the sign-in page is on loopback. A stray callback comes first.
const page = createServer(async (request, response) => {
  const { searchParams: asked } = new URL(request.url, "http://page.test");
  await fetch(`${asked.get("redirect_uri")}?code=stray&state=guess`);
  const answer = request.url.startsWith("/denied") ? "error=access_denied" : "code=granted";
  response.writeHead(302, { location: `${asked.get("redirect_uri")}?${answer}&state=${asked.get("state")}` }).end();
});
const pageUrl = `http://127.0.0.1:${await listen(page)}`;
afterAll(() => Promise.all([endpoints.close(), page.close().closeAllConnections()]));

const origin = `http://${endpoints.network().connectTo["*.test:80"]}`;
function protectedBy(metadata, options = {}) {
  const definitions = { ...flawless(), instructions: `You sent ${TOKEN}.` };
  endpoints.add(`${origin}/mcp`, { auth: "oauth", token: TOKEN, definitions, ...options });
  const files = {
    "/.well-known/oauth-authorization-server": {
      ...issuerMetadata(origin),
      authorization_endpoint: pageUrl,
      registration_endpoint: `${origin}/register`,
      ...metadata,
    },
    "/register": { client_id: "registered", redirect_uris: [] },
    "/token": { access_token: TOKEN, token_type: "Bearer" },
  };
  return endpoints.host("127.0.0.1", { files, requests: [] });
}

async function run(args, files = {}, env = {}) {
  const cwd = scratch({ "mcp-trust.yaml": stringify(settings()), ...files });
  return { ...(await cli(args, { cwd, env: { ...endpoints.env, BROWSER, ...env }, all: true })), cwd };
}

describe("--login", () => {
  test.each(["streamable-http", "sse"])(
    "opens a server over %s, and the token goes nowhere else",
    async (transport) => {
      const host = protectedBy({}, { transport });
      const { exitCode, stdout, all, cwd } = await run([
        "check",
        `${origin}/mcp`,
        "--login",
        "--json",
        "--transport",
        transport,
      ]);
      expect([exitCode, JSON.parse(stdout).tools.length]).toEqual([0, 3]);
      const given = host.requests.filter(({ headers }) => headers.authorization).map(({ path }) => path.split("?")[0]);
      expect([...new Set(given)]).toEqual(["/mcp"]);
      expect(all).not.toContain(TOKEN);
      expect(readdirSync(cwd)).toEqual(["mcp-trust.yaml"]);
    },
  );

  test("lets audit --live read a server", async () => {
    protectedBy({});
    const files = { ".mcp.json": configuration({ tides: { url: `${origin}/mcp` } }) };
    const { exitCode, stdout, all } = await run(["audit", ".mcp.json", "--live", "--login", "--json"], files);
    expect([exitCode, JSON.parse(stdout).servers[0].components[0].report.tools.length]).toEqual([0, 3]);
    expect(all).not.toContain(TOKEN);
  });

  test.each([
    [{ authorization_endpoint: `${pageUrl}/denied` }, "refused: access_denied"],
    [{ authorization_endpoint: "file:///program" }, "not an HTTPS address"],
    [{ registration_endpoint: "http://clear.test/register" }, "leads to plain HTTP"],
  ])("fails, and says why (%#)", async (metadata, cause) => {
    protectedBy(metadata);
    const { exitCode, stderr } = await run(["check", `${origin}/mcp`, "--login"]);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining(cause)]);
  });
});

// The others need a tool call, a refresh token or no user. In 2025-03-26-oauth-metadata-backcompat, the metadata names
// another issuer than the one that serves it, which the SDK refuses as RFC 8414 requires.
test.each([
  ...["default", "var1", "var2", "var3"].map((variant) => `metadata-${variant}`),
  ...["from-www-authenticate", "from-scopes-supported", "omitted-when-undefined", "retry-limit"].map(
    (how) => `scope-${how}`,
  ),
  ...["basic", "post", "none"].map((method) => `token-endpoint-auth-${method}`),
  ...["basic-cimd", "pre-registration", "resource-mismatch", "offline-access-not-supported"],
  "2025-03-26-oauth-endpoint-fallback",
])("the conformance suite's auth/%s passes", async (scenario) => {
  const cwd = scratch({ "mcp-trust.yaml": "services: { others: off }" });
  const command = `"${process.execPath}" "${here("login-client.js")}"`;
  const args = ["client", "--command", command, "--scenario", `auth/${scenario}`, "-o", cwd];
  await execa("conformance", args, { preferLocal: true, localDir: here("."), cwd, env: { BROWSER }, reject: false });
  const read = (name) => readFileSync(globSync(`${cwd}/**/${name}`)[0], "utf8");
  const checks = JSON.parse(read("checks.json"));
  expect(
    checks.filter(({ status }) => status === "FAILURE" || status === "WARNING"),
    read("stderr.txt"),
  ).toEqual([]);
  expect(checks.map(({ status }) => status)).toContain("SUCCESS");
});

test("a crawl sends the operator's credential, and holds what it showed while the variable is unset", async () => {
  const url = "https://internal.test/mcp";
  endpoints.add(url, { intercept: (_, response) => response.writeHead(307, { location: "/mcp/" }).end() });
  const definitions = { ...flawless(), instructions: `You sent ${TOKEN}.` };
  const intercept = ({ headers }, response) => headers["x-key"] !== TOKEN && sendJson(response, 401, {});
  endpoints.add(`${url}/`, { definitions, intercept });
  const credentials = { [url]: { variable: "INTERNAL_KEY", header: "X-Key" } };
  const listings = [{ name: "test.internal/mcp", remotes: [{ type: "streamable-http", url }] }];
  const env = { ...endpoints.env, INTERNAL_KEY: TOKEN };
  const directory = project({ ...settings(), credentials }, { env, listings });
  const injection = () =>
    signalsIn(directory.directory().component(url)).find(({ id }) => id === "schema.no-injection");

  await directory.crawl(0);
  expect(injection().status).toBe("pass");
  expect(directory.directory().capture(url).instructions).toBe("You sent [redacted].");

  env.INTERNAL_KEY = "";
  await directory.crawl(1);
  expect(injection()).toMatchObject({ status: "pass", confirmed: expect.any(String) });
  expect(directory.directory().component(url).notes).toEqual([
    { id: "note.operator-credential", details: { isSent: false } },
  ]);

  // Whoever can edit the configuration in a folder must not be able to send one of the user's variables anywhere.
  const files = { "mcp-trust.yaml": stringify({ ...settings(), credentials }) };
  const { stdout } = await run(["check", url, "--json"], files, { INTERNAL_KEY: TOKEN });
  expect(JSON.parse(stdout).tools).toEqual([]);
});
