import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { wholeEvents } from "../../crawler/mcp/event-stream.ts";
import { flawless, poisonedTool } from "../world/definitions.ts";
import { asEvent, replyTo, sendJson } from "../world/mcp-endpoint.ts";
import { IMPATIENT, probe, scored, serve } from "./harness.ts";

const { tools } = flawless();
const EVENTS = { "content-type": "text/event-stream" };
const rpcError = (id, code, message = "No") => ({ jsonrpc: "2.0", id, error: { code, message } });
const signalOf = (report, id) => report.categories.flatMap(({ signals }) => signals).find((signal) => signal.id === id);

/** An endpoint that deals with one method in its own way, unless `handler` returns false. */
function serveWith(method, handler, options) {
  const endpoint = serve({
    intercept: (_, response, message) => message?.method === method && handler(response, message, endpoint) !== false,
    ...options,
  });
  return endpoint;
}
const paging = (pageFor) =>
  serveWith("tools/list", (response, { id, params }) => {
    const result = pageFor(params.cursor);
    return sendJson(response, 200, result ? { jsonrpc: "2.0", id, result } : rpcError(id, -32602));
  });

describe("handshakes", () => {
  const revisions = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"];
  test.each([
    ...revisions.flatMap((revision) => [{ revision }, { revision, streams: true }]),
    { revision: "2026-07-28", modernOnly: true },
    { revision: "2024-11-05", transport: "sse" },
    { revision: "2025-11-05" },
  ])("%j is captured whole, with no tool called and no session left", async (options) => {
    const definitions = {
      ...flawless(),
      prompts: [{ name: "p" }],
      resources: [{ uri: "a:b" }],
      resourceTemplates: [{}],
    };
    const endpoint = serve({ ...options, definitions, pageSize: 2 });
    const { served, ids } = await probe(endpoint, { transport: options.transport });
    expect(served).toEqual({
      ...definitions,
      protocolVersion: options.revision,
      serverInfo: endpoint.serverInfo,
      lists: { tools: "complete", prompts: "complete", resources: "complete", resourceTemplates: "complete" },
      refusesUnknownMethod: true,
    });
    expect(ids["as-declared"]).toBe("declaration.met");
    expect(endpoint.calls).not.toContain("tools/call");
    await expect.poll(() => endpoint.sessions.size).toBe(0);
    for (const { headers } of endpoint.host.requests) expect(headers["user-agent"]).toContain("crawler@operator.test");
  });

  test.each([
    [
      "an unsupported version",
      (response, { id }) => sendJson(response, 400, rpcError(id, -32000, "Unsupported version")),
    ],
    ["a 404 about sessions", (response) => response.writeHead(404).end("Session not found")],
    ["a parse error with a null id", (response) => sendJson(response, 200, rpcError(null, -32700))],
    ["that error in a stream", (response) => response.writeHead(200, EVENTS).end(asEvent(rpcError(null, -32700)))],
    ["an empty result", (response, { id }) => sendJson(response, 200, { jsonrpc: "2.0", id, result: {} })],
    ["a 202", (response) => response.writeHead(202).end()],
    ["a 401", (response) => response.writeHead(401).end()],
    ["a 500", (response) => response.writeHead(500).end()],
    ["a reset", (response) => response.destroy()],
    ["silence", () => {}],
  ])("an older server may meet server/discover with %s", async (_, refuse) => {
    const endpoint = serveWith("server/discover", refuse, { revision: "2025-06-18" });
    const { served } = await probe(endpoint, { network: { silenceSeconds: 0.3 } });
    expect(served).toMatchObject({ protocolVersion: "2025-06-18", tools });
  });

  test.each([false, true])(
    "a modern server that wakes slowly is still modern (modern only: %s)",
    async (modernOnly) => {
      const woken = Promise.withResolvers();
      const intercept = (_request, _response, message) =>
        message?.method === "server/discover" ? woken.promise : woken.resolve();
      const { served } = await probe(serve({ intercept, modernOnly }), { network: { silenceSeconds: 0.5 } });
      expect(served).toMatchObject({ protocolVersion: "2026-07-28", tools });
    },
  );

  test("a server that refuses newer revisions is offered older ones", async () => {
    const picky = (response, { id, params }) =>
      params.protocolVersion !== "2025-03-26" && sendJson(response, 200, rpcError(id, -32602, "Bad protocol version"));
    const { served } = await probe(serveWith("initialize", picky, { revision: "2025-03-26" }));
    expect(served).toMatchObject({ protocolVersion: "2025-03-26", lapses: ["refuses-revision"] });
  });

  test("naming the stateless revision in an initialize result earns nothing", async () => {
    const intercept = (_, response, message) => {
      if (message?.method === "initialize") message.params.protocolVersion = "2026-07-28";
      return message?.method === "server/discover" && sendJson(response, 200, rpcError(message.id, -32601));
    };
    expect((await probe(serve({ intercept }))).served.protocolVersion).toBe("2025-11-25");
  });

  test.each([
    ["sse", "streamable-http"],
    ["streamable-http", "sse"],
  ])("a server that speaks %s but declares %s is captured, and faulted", async (spoken, declared) => {
    const { served, findings } = await probe(serve({ transport: spoken }), { transport: declared });
    expect(served.tools).toEqual(tools);
    expect(findings["transport.as-declared"].details).toEqual({ declared, spoken });
  });

  test("an HTTP+SSE server that opens its stream for a POST too is recognised", async () => {
    const intercept = (request, response) =>
      request.url === "/mcp" &&
      request.method === "POST" &&
      response.writeHead(200, EVENTS).write("event: endpoint\ndata: /x\n\n");
    expect((await probe(serve({ transport: "sse", intercept }))).served.tools).toEqual(tools);
  });

  test("an HTTP+SSE server cannot send our messages to another host", async () => {
    const other = serve();
    const intercept = (request, response) =>
      request.method === "GET" && response.writeHead(200, EVENTS).write(`event: endpoint\ndata: ${other.url}\n\n`);
    const { ids } = await probe(serve({ transport: "sse", intercept }), { transport: "sse" });
    expect(ids.capture).toBe("unverified.messages-elsewhere");
    expect(other.host.requests).toEqual([]);
  });

  test.each([
    ["a result", (response, { id }) => sendJson(response, 200, { jsonrpc: "2.0", id, result: {} }), false],
    ["silence", () => {}, false],
    ["a bare 400", (response) => response.writeHead(400).end(), true],
    ["a proxy's 502", (response) => response.writeHead(502).end(), undefined],
    ["a 429", (response) => response.writeHead(429).end(), undefined],
  ])("an unknown method met with %s", async (_, handler, refuses) => {
    const { served } = await probe(serveWith("mcp-trust/no-such-method", handler), {
      network: { silenceSeconds: 0.3 },
    });
    expect([served.tools, served.refusesUnknownMethod]).toEqual([tools, refuses]);
  });
});

describe("lists", () => {
  test("a defect on the last page is found", async () => {
    const report = await scored(
      serve({ definitions: { tools: [...tools, ...tools.slice(0, 1), poisonedTool()] }, pageSize: 2 }),
    );
    expect(report.warnings).toEqual(["warning.flagged-text"]);
  });

  test.each([{}, { type: "object", properties: { a: { type: "unknown" } } }])(
    "one tool with the schema %j is faulted among ten",
    async (inputSchema) => {
      const ten = Array.from({ length: 10 }, (_, n) => ({
        ...tools[0],
        name: `search_${n}`,
        ...(n === 4 && { inputSchema }),
      }));
      const report = await scored(serve({ definitions: { tools: ten } }));
      expect(report.tools).toHaveLength(10);
      expect(signalOf(report, "tools.valid-schema").value).toBe(0.9);
    },
  );

  const [a, b] = tools;
  test.each([
    ["a cursor that never advances", () => ({ tools: [a, b], nextCursor: "x" }), [a, b], "cursor-loop"],
    [
      "one page under ever new cursors",
      (cursor = 0) => ({ tools: [a], nextCursor: `${+cursor + 1}` }),
      [a],
      "cursor-loop",
    ],
    [
      "an empty cursor to page two",
      (cursor) => (cursor === "" ? { tools: [b] } : { tools: [a], nextCursor: "" }),
      [a, b],
      "complete",
    ],
    ["an empty cursor to page one", () => ({ tools: [a], nextCursor: "" }), [a], "cursor-loop"],
    ["an empty cursor that it rejects", (cursor) => cursor !== "" && { tools: [a], nextCursor: "" }, [a], "complete"],
    ["a null cursor", () => ({ tools: [a, a], nextCursor: null }), [a, a], "complete"],
    ["a null list", () => ({ tools: null }), [], "complete"],
    ["a page that fails", (cursor) => !cursor && { tools: [a], nextCursor: "2" }, [a], "failed"],
    ["a result that is no list", () => ({ tools: "many" }), [], "failed"],
    ["pages without end", (cursor = 0) => ({ tools: [], nextCursor: `${+cursor + 1}` }), [], "over-limit"],
    ["too many items", () => ({ tools: Array(200_000).fill(0) }), Array(5000).fill(0), "over-limit"],
  ])("%s", async (_, pageFor, items, ending) => {
    const { served } = await probe(paging(pageFor));
    expect([served.tools, served.lists.tools]).toEqual([items, ending]);
  });

  test("tools that are served but not declared are captured", async () => {
    const undeclared = (response, { id }) => sendJson(response, 200, { jsonrpc: "2.0", id, result: { tools } });
    expect((await probe(serveWith("tools/list", undeclared, { definitions: {} }))).served.tools).toEqual(tools);
  });

  test("a server owes neither tools nor templates", async () => {
    const { served } = await probe(serve({ definitions: { resources: [{ uri: "a:b" }] } }));
    expect(served.lists).toEqual({ resources: "complete" });
  });

  test.each([
    [503, "unverified.server-error"],
    [429, "unverified.rate-limited"],
    [401, "unverified.auth-wall"],
  ])("a %i for the tools is no capture, though the handshake counts", async (status, reason) => {
    const { ids } = await probe(serveWith("tools/list", (response) => response.writeHead(status).end()));
    expect(ids).toMatchObject({ capture: reason, kind: "transport.spoken", uptime: "uptime.running" });
  });

  test("a second list that always answered is given a day before its 503 counts", async () => {
    const definitions = { tools, prompts: [] };
    const endpoint = serveWith("prompts/list", (response) => response.writeHead(503).end(), { definitions });
    const previous = {
      findings: { "capabilities.honest": { id: "lists.measured", details: { passed: 2, total: 2 } } },
    };
    const { capture } = await probe(endpoint, { previous });
    expect(capture.reason.id).toBe("unverified.server-error");
    const unconfirmed = { holds: [{ signals: ["capabilities.honest"], reason: capture.reason }] };
    expect((await probe(endpoint, { previous, unconfirmed })).served.lists.prompts).toBe("failed");
  });
});

describe("streams", () => {
  const streaming = (write) =>
    serve({
      intercept(_, response, message) {
        if (message?.id === undefined || !message.method) return false;
        write(response.writeHead(200, EVENTS), replyTo(this, message));
        return true;
      },
    });
  const keepAlive = (response) => {
    const timer = setInterval(() => response.write(": still here\n\n"), 10);
    response.on("close", () => clearInterval(timer));
  };

  test.each([
    ["stays open", asEvent],
    ["lacks the blank line", (reply) => `data: ${JSON.stringify(reply)}\n`, ["unended-event"]],
    ["lacks any line end", (reply) => `data:${JSON.stringify(reply)}`, ["unended-event"]],
    ["ends its lines with CR alone", (reply) => asEvent(reply).replaceAll("\n", "\r")],
    [
      "has CRLF and several data lines",
      (reply) => `${JSON.stringify(reply, null, 1).replace(/^/gm, "data: ")}\n\n`.replaceAll("\n", "\r\n"),
    ],
    [
      "first has other events",
      (reply) => `id: 1\ndata:\n\ndata: "[\n\n${asEvent({ jsonrpc: "2.0", method: "x" })}${asEvent(reply)}`,
    ],
  ])("a reply is taken from a stream that %s", async (_, format, lapses = undefined) => {
    const endpoint = streaming((response, reply) => response.write(format(reply)));
    const { served } = await probe(endpoint);
    expect([served.tools, served.lapses]).toEqual([tools, lapses]);
    await expect.poll(() => endpoint.host.atOnce).toBe(0);
  });

  test("endless keep-alive comments are a stall, and the server is alive", async () => {
    const { contact, ids } = await probe(streaming(keepAlive), { network: IMPATIENT });
    expect([contact.result, ids.tls, ids.capture]).toEqual(["answered", "tls.valid", "unverified.stalled"]);
  });

  test("a server that waits for its ping to be answered gets its answer", async () => {
    let finish;
    const endpoint = serve({
      intercept(_, response, message) {
        if (message?.id === "ping-1" && message.result) finish();
        if (message?.method !== "tools/list") return false;
        finish = () => response.end(asEvent(replyTo(endpoint, message)));
        return response.writeHead(200, EVENTS).write(asEvent({ jsonrpc: "2.0", id: "ping-1", method: "ping" }));
      },
    });
    expect((await probe(endpoint)).served.tools).toEqual(tools);
  });

  test("a stream that the server suspends is resumed", async () => {
    let suspended;
    const endpoint = serve({
      intercept(request, response, message) {
        if (request.headers["last-event-id"] === "7") return response.writeHead(200, EVENTS).end(asEvent(suspended));
        if (message?.method !== "tools/list") return false;
        suspended = replyTo(endpoint, message);
        return response.writeHead(200, EVENTS).end("id: 7\nretry: 10\ndata:\n\n");
      },
    });
    expect((await probe(endpoint)).served.tools).toEqual(tools);
  });

  test("however a stream is cut into chunks, each message comes out as one event", async () => {
    const messages = fc.array(fc.dictionary(fc.string(), fc.string({ unit: "binary" })), { maxLength: 4 });
    const lineEnd = fc.constantFrom("\n", "\r", "\r\n");
    const property = fc.asyncProperty(messages, lineEnd, fc.integer({ min: 1, max: 40 }), async (sent, end, size) => {
      const lapses = new Set();
      const bytes = Buffer.from(sent.map(asEvent).join(": comment\n").replaceAll("\n", end));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
        bytes.subarray(n * size, (n + 1) * size),
      );
      const events = (await Array.fromAsync(wholeEvents(chunks, lapses))).join("").split("\n\n");
      const data = events.flatMap((event) => event.split("\n").filter((line) => line.startsWith("data: ")));
      expect(data.map((line) => JSON.parse(line.slice(6)))).toEqual(sent);
      expect([...lapses]).toEqual([]);
    });
    await fc.assert(property);
  });
});

describe("limits", () => {
  const MEGABYTE = Buffer.alloc(2 ** 20, " ");
  const bomb = gzipSync(MEGABYTE);

  test.each([
    ["a gigabyte of JSON", { "content-type": "application/json" }, MEGABYTE, "reply size"],
    ["a gigabyte of events", EVENTS, MEGABYTE, "reply size"],
    ["deep JSON", { "content-type": "application/json" }, `${"[".repeat(5000)}`, "JSON nesting"],
    ["a deep event", EVENTS, `data: ${"[".repeat(100)}\n`, "JSON nesting"],
  ])("%s costs one reason, and is not read to its end", async (_, headers, chunk, limit) => {
    let sent = 0;
    function* gigabyte() {
      for (let count = 0; count < 1024; count++, sent += chunk.length) yield chunk;
    }
    const intercept = (_, response) => Readable.from(gigabyte()).pipe(response.writeHead(200, headers));
    const { contact, capture } = await probe(serve({ intercept }));
    expect([contact.result, capture.reason]).toEqual(["answered", { id: "unverified.over-limit", details: { limit } }]);
    expect(sent).toBeLessThan(64 * 2 ** 20);
  });

  test.each(["streamable-http", "sse"])("a gzip bomb over %s costs one reason", async (transport) => {
    const headers = {
      "content-type": transport === "sse" ? "text/event-stream" : "application/json",
      "content-encoding": "gzip",
    };
    const intercept = (_, response) => response.writeHead(200, headers).end(Buffer.concat(Array(1024).fill(bomb)));
    expect((await probe(serve({ intercept }), { transport })).ids.capture).toBe("unverified.over-limit");
  });

  test("pages that are each within the limit cannot add up without end", async () => {
    const endpoint = paging((cursor = 0) => ({ tools: [`${cursor}`.padEnd(90_000)], nextCursor: `${+cursor + 1}` }));
    const { served } = await probe(endpoint, { network: { replyMegabytes: 0.1 } });
    expect([served.tools.length, served.lists.tools]).toEqual([2, "over-limit"]);
  });

  test("a probe as a whole has a deadline", async () => {
    const { contact, ids } = await probe(serve({ trouble: "hang" }), {
      network: { probeSeconds: 1, requestSeconds: 3600, silenceSeconds: 3600 },
    });
    expect([contact.result, ids.capture]).toEqual(["answered", "unverified.stalled"]);
  });
});
