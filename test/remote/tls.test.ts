import http from "node:http";
import https from "node:https";
import net from "node:net";
import * as fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { judgeHsts, parseHsts } from "../../checks/endpoint-security/hsts.ts";
import { Finding } from "../../scoring/findings/index.ts";
import { listen } from "../world/endpoints.ts";
import { IMPATIENT, probe, scored, serve, world } from "./harness.ts";

const servers = [];
afterEach(() => {
  for (const server of servers.splice(0)) server.close();
  vi.unstubAllEnvs();
});

async function urlOf(server) {
  servers.push(server);
  return `https://127.0.0.1:${await listen(server)}/mcp`;
}
const notFound = (_, response) => response.writeHead(404, { "strict-transport-security": "max-age=99999999" }).end();

describe("certificates", () => {
  test.each([
    ["expired", "tls.expired"],
    ["not-yet-valid", "tls.expired"],
    ["wrong-name", "tls.wrong-name"],
    ["self-signed", "tls.untrusted"],
    ["unknown-root", "tls.untrusted"],
    ["missing-intermediate", "tls.incomplete-chain"],
  ])("%s is named, caps, is alive, and is sent nothing", async (certificate, id) => {
    const endpoint = serve({ host: { certificate } });
    const { contact, ids } = await probe(endpoint);
    expect(contact).toEqual({ result: "answered", tlsFailed: true });
    expect(ids).toMatchObject({ tls: id, dnssec: "dnssec.unsigned", capture: "unverified.bad-certificate" });
    expect(await scored(endpoint)).toMatchObject({ score: 0, critical: ["critical.tls"], liveness: "live" });
    expect(endpoint.host.requests).toEqual([]);
  });

  test("the environment cannot switch verification off", async () => {
    vi.stubEnv("NODE_TLS_REJECT_UNAUTHORIZED", "0");
    vi.spyOn(process, "emitWarning").mockImplementationOnce(() => {});
    expect((await probe(serve({ host: { certificate: "expired" } }))).ids.tls).toBe("tls.expired");
  });

  test("a fault that is gone on the second try does not count", async () => {
    const endpoint = serve();
    const faults = ["expired"];
    Object.defineProperty(endpoint.host, "certificate", { get: () => faults.shift() ?? "valid" });
    expect([(await probe(endpoint)).ids.tls, faults]).toEqual(["tls.valid", []]);
  });

  test("an IP address can have a valid certificate, but no HSTS; its TLS port refuses plain text", async () => {
    const { ids } = await probe(await urlOf(https.createServer(await world.authority.issue(["127.0.0.1"]), notFound)));
    expect(ids).toMatchObject({ tls: "tls.valid", hsts: "hsts.absent", https: "https.refused" });
  });
});

describe("handshakes that fail", () => {
  const OLD = { minVersion: "TLSv1", maxVersion: "TLSv1.1", ciphers: "DEFAULT@SECLEVEL=0" };
  test.each([
    [
      "TLS 1.1",
      async () => https.createServer({ ...(await world.authority.issue(["127.0.0.1"])), ...OLD }),
      "tls.obsolete",
      "answered",
    ],
    ["plain HTTP on the port", () => http.createServer(notFound), "tls.absent", "answered"],
    ["an alert", () => https.createServer(), "unverified.tls-refused", "answered"],
    ["a reset", () => net.createServer((socket) => socket.resetAndDestroy()), "unverified.connection-lost", "unknown"],
    ["silence", () => net.createServer((socket) => socket.resume()), "unverified.stalled", "unknown"],
  ])("%s", async (_, create, id, result) => {
    const { ids, contact } = await probe(await urlOf(await create()), { network: IMPATIENT });
    expect([ids.tls, contact.result]).toEqual([id, result]);
  });
});

describe("plain HTTP", () => {
  test.each([
    [{ plain: "redirect" }, {}, "https.redirected"],
    [{ plain: "closed" }, {}, "unverified.port-80-unproven"],
    [{ plain: 400 }, {}, "unverified.port-80-unproven"],
    [{ plain: 403 }, {}, "unverified.port-80-unproven"],
    [{ plain: 426 }, {}, "https.refused"],
    [{ plain: 200 }, {}, "unverified.port-80-unproven"],
    [{ plain: 503 }, {}, "unverified.server-error"],
    [{ plain: "serve" }, { revision: "2025-06-18" }, "https.not-enforced"],
    [{ plain: "serve" }, { revision: "2025-06-18", streams: true }, "https.not-enforced"],
    [{ plain: "serve" }, { modernOnly: true }, "https.not-enforced"],
    [{ plain: "serve" }, { transport: "sse" }, "https.not-enforced"],
    [{ plain: "serve" }, { auth: "oauth" }, "https.not-enforced"],
    [{ plain: "serve" }, { trouble: "not-mcp" }, "https.not-enforced"],
  ])("%j beside %j is %s", async (host, options, id) => {
    const endpoint = serve({ host, ...options });
    expect((await probe(endpoint)).ids.https).toBe(id);
    await expect.poll(() => endpoint.sessions.size).toBe(0);
  });

  test("a listed http URL is captured, and capped", async () => {
    const report = await scored(world.add("http://plain.test/mcp"));
    expect(report).toMatchObject({ score: 0, critical: ["critical.plaintext"], tools: { length: 3 } });
  });
});

describe("HSTS", () => {
  test.each([
    [["max-age=100", "max-age=31536000"], { id: "hsts.set", details: { maxAge: 100 } }],
    ["max-age=31536000, max-age=31536000", { id: "hsts.invalid" }],
    ["max-age=0", { id: "hsts.absent" }],
    [undefined, { id: "hsts.absent" }],
  ])("%j on the wire", async (hsts, expected) => {
    expect((await probe(serve({ host: { hsts } }))).findings["endpoint.hsts"]).toMatchObject(expected);
  });

  test.each([
    ['MAX-AGE = "600" ; includeSubDomains;; preload;', 600],
    ['report="a;max-age=9"; max-age=5', 5],
    [`max-age=${"9".repeat(400)}`, 2 ** 32 - 1],
    ...[
      "",
      "includeSubDomains",
      "max-age",
      "max-age=",
      "max-age=-1",
      "max-age=1.5",
      "max-age=1 preload",
      'max-age="1',
    ].map((bad) => [bad]),
    ["max-age=1; Max-Age=1", undefined],
    ["max-age=1; includeSubDomains=true", undefined],
  ])("%.50s", (header, maxAge) => {
    expect(parseHsts(header)).toBe(maxAge);
  });

  test("any line gives a valid finding, and none gives an age that it does not state", async () => {
    const unit = fc.constantFrom("max-age", "=", ";", " ".repeat(500), '"', "\\", "7", ",", "\t", "preload", "\u202e");
    const line = fc.tuple(
      fc.constantFrom("", "max-age=7"),
      fc.oneof(fc.string({ unit }), fc.string({ unit: "binary" })),
    );
    const property = fc.property(line, (parts) => {
      const { id, details } = Finding.parse(judgeHsts(parts.join("")));
      if (id === "hsts.set") expect(parts.join("")).toMatch(new RegExp(`max-age\\s*=\\s*"?${`${details.maxAge}`[0]}`));
    });
    await fc.assert(property, { numRuns: 2000 });
  });
});

test.each([
  [1, "https.not-enforced"],
  [2, "unverified.port-80-unproven"],
])("a port 80 that serves MCP but times out %i times gives %s", async (timeouts, expected) => {
  const endpoint = serve({ host: { plain: "serve" } });
  const { connect } = net;
  let left = timeouts;
  const spy = vi.spyOn(net, "connect").mockImplementation((options) => {
    if (!endpoint.origin.endsWith(options.host) || left-- <= 0) return connect(options);
    const socket = new net.Socket();
    process.nextTick(() => socket.destroy(Object.assign(new Error("timed out"), { code: "ETIMEDOUT" })));
    return socket;
  });
  const { ids } = await probe(endpoint).finally(() => spy.mockRestore());
  expect(ids.https).toBe(expected);
});
