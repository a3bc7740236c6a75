import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { judgeCapture } from "../../checks/capture.ts";
import { captureCommand } from "../../crawler/mcp/stdio.ts";
import { describeFinding } from "../../scoring/findings/index.ts";
import { scratch } from "../support/scratch.ts";
import { captureOf, flawless } from "../world/definitions.ts";
import { asEvent, replyTo, sendJson } from "../world/mcp-endpoint.ts";
import { serverSource } from "../world/stdio-server.ts";
import { probe, serve } from "./harness.ts";

const { tools } = flawless();
const conductOf = (served) => judgeCapture(served).findings["capabilities.clean-protocol"];

async function overStdio(prelude, idleSeconds = undefined) {
  const source = serverSource({ name: "own", version: "1.0.0", served: flawless(), protocol: "2025-11-25", prelude });
  return (await captureCommand([process.execPath, join(scratch({ "s.cjs": source }), "s.cjs")], idleSeconds)).served;
}

/** Each serves the reply to `method` as `spoil` leaves it. */
const transports = {
  stdio: (method, spoil) =>
    overStdio(`let asked; onMessage = (message) => void (asked = message.method); const log = console.log;
      console.log = (line) => { const reply = JSON.parse(line); if (asked === "${method}") (${spoil})(reply); log(JSON.stringify(reply)) }`),
  json: (method, spoil) => overHttp(method, spoil, (response, reply) => sendJson(response, 200, reply)),
  events: (method, spoil) =>
    overHttp(method, spoil, (response, reply) =>
      response.writeHead(200, { "content-type": "text/event-stream" }).end(asEvent(reply)),
    ),
};

async function overHttp(method, spoil, send) {
  const endpoint = serve({
    intercept(_, response, message) {
      if (message?.method === "server/discover")
        return sendJson(response, 200, replyTo(endpoint, { ...message, method: "?" }));
      if (message?.method !== method) return false;
      const reply = structuredClone(replyTo(endpoint, message));
      spoil(reply);
      return send(response, reply);
    },
  });
  return (await probe(endpoint)).served;
}

describe.each(Object.entries(transports))("over %s", (_, capture) => {
  test.each([
    [undefined, "tools/list", () => {}],
    ["bad-cursor", "tools/list", (reply) => Object.assign(reply.result, { nextCursor: null })],
    ["bad-envelope", "tools/list", (reply) => Object.assign(reply, { error: null })],
    ["bad-envelope", "tools/list", (reply) => Object.assign(reply, { took: 3 })],
    ["bad-greeting", "initialize", (reply) => Object.assign(reply.result, { instructions: null })],
    ["bad-greeting", "initialize", (reply) => Object.assign(reply.result.capabilities, { tools: true })],
  ])("the tools are captured, and the fault is %s (%s)", async (fault, method, spoil) => {
    const served = await capture(method, spoil);
    expect(served.tools).toEqual(tools);
    expect(conductOf(served)).toEqual(
      fault ? { id: "conduct.faulty", details: { faults: [fault] } } : { id: "conduct.clean", details: {} },
    );
  });
});

test.each([
  ["exits", 'onMessage = ({ method }) => method === "server/discover" && process.exit(1)'],
  ["goes silent", 'let stuck; onMessage = ({ method }) => (stuck ||= method === "server/discover")'],
  ["ignores it", 'onMessage = ({ method }) => method === "server/discover"', 30],
])("a server that %s on server/discover is captured, and faulted", async (_, prelude, idleSeconds = 1) => {
  const served = await overStdio(prelude, idleSeconds);
  expect([served.tools, conductOf(served).details.faults]).toEqual([tools, ["initialize-first"]]);
});

test("a prompt that clients reject is a fault, with its field", () => {
  const found = conductOf(captureOf({ tools, prompts: [{ name: "review", description: null }] }));
  expect(describeFinding(found)).toContain("prompts[].description");
});

describe("tools that are registered after the handshake", () => {
  const ANNOUNCE = `console.log('{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}')`;
  const late = (atFirst, timer, ms) => `const rest = served.tools.splice(${atFirst});
    onMessage = ({ method }) => void (method === "notifications/initialized" &&
      ${timer}(() => { served.tools.push(...rest.splice(0)); ${ANNOUNCE} }, ${ms}));
    const log = console.log; console.log = (line) => log(line.replace('"tools":{}', '"tools":{"listChanged":${atFirst > 0}}'))`;

  test.each([
    ["all of them", late(0, "setTimeout", 200)],
    ["some of them", late(1, "setTimeout", 20)],
    ["with announcements that never end", late(0, "setInterval", 50)],
  ])("are captured: %s", async (_, prelude) => {
    expect((await overStdio(prelude)).tools).toEqual(tools);
  });

  test("are asked for again over HTTP, but only of a server that listed none", async () => {
    const endpoint = serve({ definitions: { tools: [] } });
    endpoint.intercept = (_request, _response, message) => {
      if (message?.method === "tools/list") setImmediate(() => Object.assign(endpoint, { definitions: { tools } }));
    };
    const ordinary = serve();
    expect((await probe(endpoint)).served.tools).toEqual(tools);
    await probe(ordinary);
    const listings = ({ calls }) => calls.filter((method) => method === "tools/list").length;
    expect([listings(endpoint), listings(ordinary)]).toEqual([2, 1]);
  });
});
