import dns from "node:dns";
import net from "node:net";
import * as fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { createNetwork } from "../../crawler/net/network.ts";
import { finding } from "../../scoring/findings/index.ts";
import { observeWhole } from "../support/judged.ts";
import { readJsonLines, sharedData } from "../support/shared-data.ts";
import { flawless } from "../world/definitions.ts";
import { replyTo } from "../world/mcp-endpoint.ts";
import { IMPATIENT, inRun, probe, scored, serve, TODAY, targetOf, world } from "./harness.ts";

afterEach(() => vi.restoreAllMocks());

const HTML = { "content-type": "text/html" };
const JSON_TYPE = { "content-type": "application/json" };
const rpcError = (code, message) => JSON.stringify({ jsonrpc: "2.0", id: null, error: { code, message } });
const answering = (status, headers, body, options) =>
  serve({ intercept: (_, response) => response.writeHead(status, headers).end(body), ...options });
const errorWith = (code) => Object.assign(new Error(code), { code });

describe("what an answer means", () => {
  test.each([
    ["a marketing page", 200, HTML, "<h1>Get your API key</h1>", "not-mcp", "not-mcp"],
    ["unrelated JSON", 200, JSON_TYPE, '{"auth": "bearer"}', "not-mcp", "not-mcp"],
    ["another JSON-RPC service", 200, JSON_TYPE, rpcError(-32601, "No such method"), "not-mcp", "not-mcp"],
    ["a 404", 404, {}, "", "not-mcp", "not-mcp"],
    ["a 405", 405, {}, "", "not-mcp", "not-mcp"],
    ["a file server's 501", 501, HTML, "", "not-mcp", "not-mcp"],
    [
      "a gateway's missing route",
      403,
      { "x-amzn-errortype": "MissingAuthenticationTokenException" },
      "",
      "not-mcp",
      "not-mcp",
    ],
    ["a 401", 401, {}, "", "auth-wall", "gated"],
    ["a 403 that wants a key", 403, JSON_TYPE, '{"error": "Missing API key"}', "auth-wall", "gated"],
    ["a JSON-RPC error that wants a key", 200, JSON_TYPE, rpcError(-32001, "Unauthorized"), "auth-wall", "gated"],
    ["a 402", 402, {}, "", "payment-required", "gated"],
    ["a bare 403", 403, HTML, "<p>Authorization denied in your country</p>", "forbidden", "blocked"],
    ["a challenge", 403, { ...HTML, "cf-mitigated": "challenge" }, "", "bot-wall", "blocked"],
    ["a challenge as a 429", 429, { "x-vercel-mitigated": "challenge" }, "", "bot-wall", "blocked"],
    ["a challenge as a 200", 200, HTML, "<script>window._cf_chl_opt={}</script>", "bot-wall", "blocked"],
    ["a 429", 429, {}, "", "rate-limited", undefined],
    ["a 503", 503, {}, "", "server-error", undefined],
    ["a refused handshake", 200, JSON_TYPE, rpcError(-32603, "No workspace"), "handshake-refused", undefined],
  ])("%s", async (_, status, headers, body, reason, access) => {
    const seen = await probe(answering(status, headers, body));
    expect([seen.contact, seen.ids.capture, seen.access]).toEqual([
      { result: "answered" },
      `unverified.${reason}`,
      access,
    ]);
    expect(seen.ids).toMatchObject({
      tls: "tls.valid",
      kind: `unverified.${reason}`,
      "as-declared": reason === "not-mcp" ? "declaration.not-mcp" : `unverified.${reason}`,
      authorization: reason === "auth-wall" ? "authorization.gated" : `unverified.${reason}`,
    });
  });

  test("a 400 from an endpoint that declares required headers is not held against it", async () => {
    const endpoint = answering(400, {}, "Bad request");
    const headers = [{ name: "X-Workspace", required: true }];
    expect((await probe(endpoint, { headers })).ids["as-declared"]).toBe("unverified.needs-headers");
    expect((await probe(endpoint)).ids["as-declared"]).toBe("declaration.not-mcp");
  });

  test("what a GET would get does not matter", async () => {
    const intercept = (request, response) => request.method === "GET" && response.writeHead(404).end();
    expect((await scored(serve({ intercept }))).score).toBe((await scored(serve())).score);
  });

  test("a bot wall is asked once, and its headers are not judged", async () => {
    const endpoint = serve({ trouble: "bot-wall" });
    const { ids } = await probe(endpoint);
    expect([ids.hsts, ids.https]).toEqual(["unverified.bot-wall", "unverified.bot-wall"]);
    expect(endpoint.host.requests).toHaveLength(1);
  });

  test("during a 5xx, only what could not be seen is unverified", async () => {
    const { ids } = await probe(serve({ trouble: 502, host: { hsts: undefined } }));
    expect(ids).toMatchObject({
      https: "https.redirected",
      dnssec: "dnssec.unsigned",
      hsts: "unverified.server-error",
    });
  });

  test.each([
    ["hang", "unverified.stalled"],
    ["reset", "unverified.connection-lost"],
  ])("a %s after the TLS handshake is alive", async (trouble, reason) => {
    const { contact, ids } = await probe(serve({ trouble }), { network: IMPATIENT });
    expect([contact.result, ids.capture]).toEqual(["answered", reason]);
  });

  test("one listing's wrong transport does not count where another is right", async () => {
    const { url } = serve();
    const namedBy = [...targetOf(url, { transport: "sse" }).namedBy, ...targetOf(url).namedBy];
    expect((await probe(url, { namedBy })).ids["as-declared"]).toBe("declaration.met");
  });
});

test("whatever a server sends, it is alive and the probe does not fail", async () => {
  const spoiled = fc.record({
    status: fc.constantFrom(200, 200, 200, 202, 204, 206, 302, 307, 400, 401, 403, 500, 999),
    type: fc.constantFrom("application/json", "text/event-stream", "text/html", ""),
    header: fc.constantFrom("x", "location", "www-authenticate", "mcp-session-id", "content-encoding", "retry-after"),
    value: fc.constantFrom("", "gzip", "//", "/mcp", "\xff", "Bearer resource_metadata=/", "file:///"),
    field: fc.constantFrom("result", "error", "id", "tools", "capabilities", "serverInfo", "_meta", "nextCursor"),
    junk: fc.jsonValue({ maxDepth: 2 }),
  });
  const endpoint = serve();
  const property = fc.asyncProperty(fc.array(fc.option(spoiled, { freq: 2 })), fc.boolean(), async (replies, sse) => {
    const left = [...replies];
    endpoint.intercept = (_, response, message) => {
      const next = left.shift();
      if (!next) return false;
      const reply = replyTo(endpoint, message ?? {});
      const json = JSON.stringify(reply, (key, value) => (key === next.field ? next.junk : value));
      response.writeHead(next.status, { "content-type": next.type, [next.header]: next.value });
      return response.end(next.type === "text/event-stream" ? `data: ${json}\n\n` : json);
    };
    const { contact, ids } = await probe(endpoint, { transport: sse ? "sse" : undefined });
    expect([contact.result, ids.tls]).toEqual(["answered", "tls.valid"]);
    expect(Object.values(ids)).not.toContain("unverified.our-network");
  });
  await fc.assert(property, { numRuns: 80 });
});

describe("redirects", () => {
  const redirecting = (status, location, options) => answering(status, { location }, "", options);

  test.each([
    [307, "/mcp", "/mcp/"],
    [308, "/mcp/", "/mcp"],
  ])("a %i from %s to %s is scored normally", async (status, path, location) => {
    const { url, origin } = redirecting(status, location, { path });
    world.add(origin + location, { revision: "2025-11-25" });
    expect((await scored(url)).score).toBe((await scored(serve({ revision: "2025-11-25" }))).score);
  });

  test("a loop is alive but unverified", async () => {
    const { contact, ids } = await probe(redirecting(307, "/mcp"));
    expect([contact.result, ids.capture, ids["as-declared"]]).toEqual([
      "answered",
      "unverified.redirect-loop",
      "unverified.redirect-loop",
    ]);
  });

  test("a redirect to plain HTTP is not followed, and caps", async () => {
    const endpoint = serve({
      host: { plain: "serve" },
      intercept: ({ headers }, response) => response.writeHead(307, { location: `http://${headers.host}/mcp/` }).end(),
    });
    expect(await scored(endpoint)).toMatchObject({ score: 0, critical: ["critical.plaintext"] });
    expect(endpoint.host.requests.filter(({ secure }) => !secure)).toEqual([]);
  });

  test("another host's server, and its HSTS, earn the declared one nothing", async () => {
    const other = serve();
    const { ids, findings } = await probe(redirecting(307, `${other.url}?nonce=1`, { host: { hsts: undefined } }));
    expect(ids).toMatchObject({ hsts: "hsts.absent", capture: "unverified.redirected" });
    expect(findings["transport.as-declared"]).toEqual(finding("declaration.moved", { location: other.url }));
    expect(other.host.requests).toEqual([]);
  });
});

describe("whose trouble it is", () => {
  const unmapped = (url) =>
    inRun({}, async (context) => {
      const config = { ...context.config, network: { ...context.config.network, connectTo: {} } };
      const own = { ...context, config, network: createNetwork(config) };
      return observeWhole(targetOf(url), own).finally(own.network.close);
    });

  test("a refused connection is unreachable", async () => {
    expect((await probe(serve({ host: { down: true } }))).contact).toEqual({ result: "unreachable", cause: "refused" });
  });

  test.each([
    [["ENOTFOUND", "ENOTFOUND"], { result: "unreachable", cause: "no-such-name" }],
    [["EAI_AGAIN", "EAI_AGAIN"], { result: "unknown" }],
    [["EAI_AGAIN", "ENOTFOUND"], { result: "unknown" }],
    [["ENOTFOUND", "EAI_AGAIN"], { result: "unknown" }],
  ])("lookups that fail with %j", async ([first, second], contact) => {
    vi.spyOn(dns.promises, "lookup").mockRejectedValueOnce(errorWith(first)).mockRejectedValue(errorWith(second));
    expect((await unmapped("https://gone.test/mcp")).contact).toEqual(contact);
  });

  /** Loopback cannot lose a packet or a route, so these sockets only pretend to connect. */
  function failingSockets(codes) {
    return vi.spyOn(net, "connect").mockImplementation(() => {
      const socket = new net.Socket();
      if (codes.length > 0) setImmediate(() => socket.destroy(new AggregateError(codes.map(errorWith))));
      return socket;
    });
  }

  test.each([
    [[], { result: "unreachable", cause: "timeout" }],
    [["ECONNREFUSED", "ENETUNREACH"], { result: "unreachable", cause: "refused" }],
    [["ENETUNREACH", "EADDRNOTAVAIL"], { result: "unknown" }],
    [["EMFILE"], { result: "unknown" }],
  ])("connections that fail with %j", async (codes, contact) => {
    failingSockets(codes);
    expect((await probe("http://dark.test/mcp", { network: { connectSeconds: 0.05 } })).contact).toEqual(contact);
  });

  test("a slow address gets far more than Node's 250 ms, and all the time on a second try", async () => {
    const connect = failingSockets(["ETIMEDOUT", "ENETUNREACH"]);
    await probe("http://slow.test/mcp");
    expect(connect.mock.calls.map(([options]) => options.autoSelectFamilyAttemptTimeout)).toEqual([2500, 10_000]);
  });

  test("a closed address is passed over for one that listens", async () => {
    const { url } = serve();
    const port = world.network().connectTo["*.test:443"].split(":")[1];
    const addresses = ["127.0.0.2", "127.0.0.1"].map((address) => ({ address, family: 4 }));
    vi.spyOn(dns.promises, "lookup").mockResolvedValue(addresses);
    expect((await unmapped(url.replace(".test", `.test:${port}`))).capture.served.tools).toHaveLength(3);
  });

  test("a crowded host that times out is not waited for again by each of its endpoints", async () => {
    const connect = failingSockets([]);
    await inRun({ network: { connectSeconds: 0.02 } }, async (context) => {
      for (let n = 0; n < 10; n++) {
        expect((await observeWhole(targetOf(`http://dark.test/${n}`), context)).contact.result).toBe("unreachable");
      }
    });
    expect(connect).toHaveBeenCalledTimes(6);
  });

  test("a host that shuts us out in the middle of a run is not unreachable", async () => {
    world.add("http://tiring.test/mcp");
    await inRun({}, async (context) => {
      await observeWhole(targetOf("http://tiring.test/mcp"), context);
      failingSockets(["ECONNREFUSED"]);
      expect((await observeWhole(targetOf("http://tiring.test/next"), context)).contact).toEqual({
        result: "unknown",
      });
    });
  });

  test.each([
    ["https://{tenant}.a.test/mcp", "url-template"],
    ["https://a.test/{workspace}/mcp", "url-template"],
    ["https://a.test/mcp?key={key}", "url-template"],
    ["https://a.test/%7Bid%7D/mcp", "url-template"],
    ["https://a.test/mcp/<key>", "url-template"],
    ["https://a.test/mcp/[YOUR_TOKEN]", "url-template"],
    ["wss://a.test/mcp", "invalid-url"],
    ["a.test", "invalid-url"],
    ["https://listed.example/mcp", "service-off"],
  ])("%s is not looked up, and is no step toward death", async (url, reason) => {
    const lookup = vi.spyOn(dns.promises, "lookup");
    const { contact, findings, capture } = await unmapped(url);
    expect(contact).toEqual({ result: "unknown" });
    expect(new Set([...Object.values(findings), capture.reason].map(({ id }) => id))).toEqual(
      new Set([`unverified.${reason}`]),
    );
    expect(lookup).not.toHaveBeenCalled();
  });

  test.runIf(sharedData())("with endpoints off, no real URL gets a lookup or a socket", async () => {
    const lookup = vi.spyOn(dns.promises, "lookup").mockRejectedValue(errorWith("EAI_AGAIN"));
    const connect = vi.spyOn(net.Socket.prototype, "connect");
    const reasons = new Set();
    await inRun({}, async (context) => {
      for (const { url } of readJsonLines(sharedData("registry/endpoints-2026-07-30.jsonl.gz"))) {
        // A .test name is local by definition, and this run maps it to the stand-in listener.
        if (URL.parse(url)?.hostname.endsWith(".test")) continue;
        reasons.add((await observeWhole(targetOf(url), context)).capture.reason.id);
      }
    });
    expect(reasons).toEqual(new Set(["unverified.service-off", "unverified.url-template"]));
    expect([lookup.mock.calls, connect.mock.calls]).toEqual([[], []]);
  });

  test("a private address is refused for a listing, and allowed for a typed target", async () => {
    const endpoint = serve();
    const options = { network: { allowPrivate: [] }, services: { endpoints: "default" } };
    expect(await probe(endpoint, options)).toMatchObject({
      contact: { result: "unknown" },
      ids: { tls: "unverified.private-address" },
    });
    expect(endpoint.host.requests).toEqual([]);
    expect((await probe(endpoint, { ...options, typed: true })).served.tools).toHaveLength(3);
  });
});

describe("the run of days with a handshake", () => {
  const running = finding("uptime.running", { since: "2027-01-01" });
  const previous = { findings: { "transport.uptime": running } };
  const heldFor = (reason) => ({ previous, unconfirmed: { holds: [{ signals: ["transport.uptime"], reason }] } });
  const after = {
    "a handshake": { previous },
    "a 429": heldFor(finding("unverified.rate-limited")),
    "a bot wall": heldFor(finding("unverified.bot-wall")),
    "our own trouble": heldFor(finding("unverified.our-network")),
    "a 5xx": heldFor(finding("unverified.server-error", { status: 503 })),
    "an outage": { previous: { ...previous, outage: { cause: "refused", days: ["2027-02-28"] } } },
    "a page that is not MCP": { previous: { findings: { "transport.uptime": finding("unverified.not-mcp") } } },
  };
  const uptime = async (options, history) => (await probe(serve(options), after[history])).findings["transport.uptime"];

  test.each(["a handshake", "a 429", "a bot wall", "our own trouble"])("goes on after %s", async (history) => {
    expect(await uptime({}, history)).toEqual(running);
  });

  test.each(["a 5xx", "an outage", "a page that is not MCP"])("starts again after %s", async (history) => {
    expect((await uptime({}, history)).details).toEqual({ since: TODAY });
  });

  test("is not mended by a 429 on the day after it broke", async () => {
    expect((await uptime({ trouble: 429 }, "a 5xx")).id).toBe("unverified.server-error");
    expect((await uptime({ trouble: 429 }, "an outage")).id).toBe("unverified.no-handshake");
  });
});

describe("a shared host", () => {
  const observeAll = (endpoints, network) =>
    inRun({ network }, (context) =>
      Promise.all(endpoints.map(({ url, transport }) => observeWhole(targetOf(url, { transport }), context))),
    );

  test("never has more requests under way than allowed, even with streams held open", async () => {
    const host = world.host("busy.test", { maxAtOnce: 4 });
    const endpoints = Array.from({ length: 24 }, (_, n) =>
      world.add(`https://busy.test/${n}`, [{ transport: "sse" }, { revision: "2025-06-18", streams: true }, {}][n % 3]),
    );
    for (const { capture } of await observeAll(endpoints)) expect(capture.served.tools).toEqual(flawless().tools);
    // The host may hear of a new request just before it hears that a stream was closed.
    expect(host.throttled).toBeLessThan(2);
  });

  test("is paused as a whole by Retry-After, which uses up no request's time", async () => {
    let closedUntil;
    let early = 0;
    const intercept = (_, response) => {
      if (closedUntil === undefined) {
        closedUntil = Date.now() + 2000;
        return response.writeHead(429, { "retry-after": "2" }).end();
      }
      if (Date.now() < closedUntil - 10) early++;
    };
    const endpoints = [1, 2].map((n) => world.add(`https://pausing.test/${n}`, { intercept }));
    for (const { capture } of await observeAll(endpoints, { ...IMPATIENT, perHost: 1 })) {
      expect(capture.served.protocolVersion).toBe("2026-07-28");
    }
    expect([early, endpoints.flatMap(({ calls }) => calls).includes("initialize")]).toEqual([0, false]);
  });

  test("is shut by a long Retry-After only when several endpoints send one", async () => {
    const intercept = (_, response) => response.writeHead(429, { "retry-after": "3600" }).end();
    const endpoints = [true, false, true, true, false].map((spent, n) =>
      world.add(`https://quota.test/${n}`, spent ? { intercept } : {}),
    );
    const captured = await inRun({}, async (context) => {
      const results = [];
      for (const { url } of endpoints) results.push((await observeWhole(targetOf(url), context)).capture.reason?.id);
      return results;
    });
    const limited = "unverified.rate-limited";
    expect(captured).toEqual([limited, undefined, limited, limited, limited]);
    expect(endpoints[4].calls).toEqual([]);
  });
});
