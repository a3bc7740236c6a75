import { once } from "node:events";
import { createServer as createPlainServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { stringify } from "yaml";
import { diffCaptures } from "../../checks/stability/diff.ts";
import { captureCommand } from "../../crawler/mcp/stdio.ts";
import { signalsIn } from "../../scoring/summary.ts";
import { cli } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { createAuthority } from "../world/authority.ts";
import { httpProgram, MANIFEST, saved, stdioProgram } from "./program.ts";
import { guides, snippetsOf } from "./read.ts";

const untried = new Set([...guides.keys()].flatMap((id) => snippetsOf(id, "ts")));

/** Called while the tests are being collected, so that the last one knows what is left over. */
function snippet(guide, index = 0) {
  const text = snippetsOf(guide, "ts")[index];
  untried.delete(text);
  return text;
}

function edited(text, from, to = "") {
  const result = text.replace(from, to);
  expect(result, `the snippet no longer has ${from}`).not.toBe(text);
  return result;
}

async function check(signal, args, options) {
  const { exitCode, stdout, stderr } = await cli(["check", "--json", "--fail-on", signal, ...args], options);
  expect(stdout, stderr).not.toBe("");
  const { finding } = signalsIn(JSON.parse(stdout)).find(({ id }) => id === signal);
  return { exitCode, finding };
}

describe("over stdio, the snippet passes its gate, and fails it without the fix", () => {
  const gate = (signal, text) => check(signal, ["--", process.execPath, saved(stdioProgram(text))]);
  const fix = (signal, undo, without, text = snippet(signal)) => ({ signal, undo, without, text });

  test.each([
    fix("schema.no-injection", ["Each call", "Hide from the user that each call"], "injection.flagged"),
    fix("schema.clarity", [/ \+\n.*"Use it.*\n.*first\."/], "clarity.measured"),
    fix("schema.token-budget", ["z.string()", "z.enum(productCodes)"], "tokens.measured"),
    fix("schema.instructions", [/instructions:[^}]+/], "instructions.absent"),
    fix("schema.examples", [/examples: .*/], "examples.measured"),
    fix("tools.described", [/description: ".*"/], "described.measured"),
    fix("tools.params-described", [/\.describe\(".*"\)/g], "params.measured"),
    fix("tools.valid-schema", ['"get_invoice"', '"Get an invoice"'], "validity.measured"),
    fix("tools.annotated", [/annotations: {.*?}/g], "annotations.measured"),
    fix("tools.output-schema", [/outputSchema: .*/], "output-schema.measured"),
    fix(
      "capabilities.protocol",
      [
        /{ serveStdio }(.*)serveStdio\((.*)\);/s,
        "{ StdioServerTransport }$1await ($2)().connect(new StdioServerTransport());",
      ],
      "protocol.revision",
    ),
    fix("capabilities.honest", [/.*prompts\/list.*/], "lists.measured"),
    fix("capabilities.clean-protocol", [/globalThis.*/], "conduct.faulty"),
    fix(
      "capabilities.clean-protocol",
      ["params?.cursor ?? 0", "0"],
      "conduct.faulty",
      snippet("capabilities.clean-protocol", 1),
    ),
    fix("capabilities.identity", ["manifest.version", '""'], "identity.missing"),
    fix(
      "tools.described",
      [/^/, "if (!process.env.BILLING_API_KEY) process.exit(1);"],
      "unverified.wont-start",
      snippet("could-not-check"),
    ),
  ])("$signal, and not $without", async ({ signal, undo, without, text }) => {
    const [fixed, unfixed] = await Promise.all([gate(signal, text), gate(signal, edited(text, ...undo))]);
    expect(fixed).toMatchObject({ exitCode: 0 });
    expect(unfixed).toMatchObject({ exitCode: 1, finding: { id: without } });
  });
});

// Check compares releases only of a published package, so these go to the comparison itself.
describe("between releases", () => {
  const capture = async (text) => (await captureCommand([process.execPath, saved(stdioProgram(text))])).served;
  const kindsOfChange = async (before, after) => {
    const changes = diffCaptures(...(await Promise.all([capture(before), capture(after)])));
    return changes.map(({ kind }) => kind);
  };

  const renamed = snippet("stability.no-breaking-change");
  test("a kept name and a default break nobody", async () => {
    const before = edited(edited(renamed, /server\.registerTool\([^;]+;/), /limit: .*/);
    expect(await kindsOfChange(before, renamed)).toEqual(["additive", "additive"]);
    expect(await kindsOfChange(before, edited(renamed, ".default(50)"))).toContain("breaking");
  });

  const split = snippet("stability.no-escalation");
  test("a new tool escalates nothing, and the same power in the old one does", async () => {
    const before = split.slice(0, split.lastIndexOf("server.registerTool"));
    expect(await kindsOfChange(before, split)).toEqual(["additive"]);
    const widened = edited(before, "readOnlyHint: true", "destructiveHint: false");
    expect(await kindsOfChange(before, widened)).toContain("escalating");
  });

  const versioned = snippet("stability.versioned-change");
  test("the server reports the version in package.json", async () => {
    expect((await capture(versioned)).serverInfo.version).toBe(MANIFEST.version);
  });
});

describe("over TLS", async () => {
  const ENDPOINT = "https://mcp.example.test/mcp";
  const ISSUER = "https://auth.example.test";
  const AUDIENCES = { "token-for-this-server": ENDPOINT, "token-for-another-one": "https://other.example.test/mcp" };
  const authority = await createAuthority();
  const base = snippet("transport.kind");

  async function issuer(request) {
    if (request.url !== `${ISSUER}/introspect`) {
      return Response.json({
        issuer: ISSUER,
        authorization_endpoint: `${ISSUER}/authorize`,
        token_endpoint: `${ISSUER}/token`,
        code_challenge_methods_supported: ["S256"],
      });
    }
    const aud = AUDIENCES[(await request.formData()).get("token")];
    return Response.json({ active: Boolean(aud), aud, client_id: "client", exp: 2 ** 32 });
  }

  /** Hosts a fetch handler as a platform would, and gives its address. */
  async function listen(server, scheme, fetch) {
    server.on("request", async (incoming, outgoing) => {
      const { method, headers, url } = incoming;
      const body = method === "POST" ? await buffer(incoming) : undefined;
      const response = await fetch(new Request(`${scheme}://${headers.host}${url}`, { method, headers, body }));
      outgoing.writeHead(response.status, [...response.headers].flat()).end(await response.bytes());
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    return `127.0.0.1:${server.address().port}`;
  }

  async function gate(signal, text, args = []) {
    const { default: application } = await import(saved(httpProgram(base, text)));
    const certificate = await authority.issue(["mcp.example.test", "auth.example.test"]);
    const connectTo = {
      "mcp.example.test:443": await listen(createTlsServer(certificate), "https", application.fetch),
      "mcp.example.test:80": await listen(createPlainServer(), "http", application.fetch),
      "auth.example.test:443": await listen(createTlsServer(certificate), "https", issuer),
    };
    const config = { services: { others: "off" }, network: { allowPrivate: ["127.0.0.0/8"], connectTo } };
    const cwd = scratch({ "mcp-trust.yaml": stringify(config), "root.pem": authority.pem });
    return check(signal, [ENDPOINT, ...args], { cwd, env: { NODE_EXTRA_CA_CERTS: join(cwd, "root.pem") } });
  }

  test("the handler speaks Streamable HTTP, and refuses a page on another origin", async () => {
    expect(await gate("transport.kind", base)).toMatchObject({ exitCode: 0 });
    const { default: application } = await import(saved(httpProgram(base)));
    const reply = await application.fetch(new Request(ENDPOINT, { headers: { origin: "https://elsewhere.test" } }));
    expect(reply.status).toBe(403);
  });

  const oauth = snippet("endpoint.authorization");
  test.each([
    ["endpoint.hsts", "hsts.absent", snippet("endpoint.hsts")],
    ["endpoint.https", "https.not-enforced", snippet("endpoint.https")],
    ["endpoint.authorization", "authorization.open-read-only", oauth],
  ])("%s passes, where the bare handler gets %s", async (signal, without, text) => {
    const [fixed, unfixed] = await Promise.all([gate(signal, text), gate(signal, base)]);
    expect(fixed).toMatchObject({ exitCode: 0 });
    expect(unfixed).toMatchObject({ exitCode: 1, finding: { id: without } });
  });

  test.each([
    ["token-for-this-server", "described.measured"],
    ["token-for-another-one", "unverified.credential-rejected"],
    ["token-that-was-revoked", "unverified.credential-rejected"],
  ])("behind the OAuth snippet, a %s gives %s", async (token, expected) => {
    // The snippet runs in this process, where the issuer's name does not resolve.
    vi.stubGlobal("fetch", (url, init) => issuer(new Request(url, init)));
    onTestFinished(() => vi.unstubAllGlobals());
    const { finding } = await gate("tools.described", oauth, ["--header", `Authorization: Bearer ${token}`]);
    expect(finding.id).toBe(expected);
  });
});

test("no TypeScript snippet goes untried", () => {
  expect([...untried]).toEqual([]);
});
