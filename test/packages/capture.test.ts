import { describe, expect, test } from "vitest";
import { judgeCapture } from "../../checks/capture.ts";
import { reason, run, seenInside } from "../sandbox/support.ts";
import { hasPrograms } from "../support/programs.ts";
import { flawless } from "../world/definitions.ts";

const { tools } = flawless();
const needsKey = { declaration: { environment: [{ name: "TIDES_KEY", required: true, secret: true }] } };
const placeholdersUsed = { id: "note.placeholders-used", details: { variables: ["TIDES_KEY"] } };
const quickly = { sandbox: { silenceSeconds: 0.5 } };
const legacy = { protocol: "2025-06-18" };

describe.runIf(hasPrograms("bwrap", "strace"))("capturing a package", () => {
  test("keeps what it serves", async () => {
    expect(await run("")).toMatchObject({
      capture: { served: { protocolVersion: "2026-07-28", tools, stdoutNoise: false, refusesUnknownMethod: true } },
      notes: [],
    });
  });

  test("skips noise on stdout, and records it", async () => {
    const noisy = `onMessage = () => { process.stdout.write('Banner\\n}\\n42\\n{"level":"info"}\\nno newline') }`;
    expect((await run(noisy)).capture.served).toMatchObject({ tools, stdoutNoise: true });
  });

  describe("with a required key", () => {
    test("gives none to a server that starts without", async () => {
      const result = await run("if (process.env.TIDES_KEY) process.exit(1)", needsKey);
      expect(result).toMatchObject({ capture: { served: { tools } }, notes: [] });
    });

    test.each(["process.exit(1)", "served.tools = []"])(
      "tries a placeholder after %s, and says so",
      async (refusal) => {
        const result = await run(`if (!process.env.TIDES_KEY) ${refusal}`, needsKey);
        expect(result).toMatchObject({ capture: { served: { tools } }, notes: [placeholdersUsed] });
      },
    );

    test("says that a server which still exits needs configuration", async () => {
      const { capture } = await run("process.exit(1)", needsKey);
      expect(capture).toEqual(reason("needs-configuration", { variables: ["TIDES_KEY"] }));
    });
  });

  test("adds the listing's arguments and defaults, in place of the package's default arguments", async () => {
    const declaration = {
      arguments: [{ value: "serve" }, { name: "--mode", value: "stdio" }, { name: "--optional" }],
      environment: [{ name: "LEVEL", value: "2" }, { name: "UNSET" }],
    };
    const launch = { arguments: ["default"] };
    const seen = "[...process.argv.slice(2), process.env.LEVEL, process.env.UNSET]";
    expect(await seenInside(seen, { declaration, launch })).toEqual(["serve", "--mode", "stdio", "2", null]);
    expect(await seenInside(seen, { launch })).toEqual(["default", null, null]);
  });

  test.each([
    ["ignores", "true"],
    ["exits on", "process.exit(1)"],
    ["hangs for good after", "(onMessage = () => true)"],
  ])("captures an older server that %s discovery", async (_, reaction) => {
    const prelude = `onMessage = ({ method }) => method === "server/discover" && ${reaction}`;
    const { capture } = await run(prelude, { ...legacy, ...quickly });
    expect(capture.served).toMatchObject({ protocolVersion: "2025-06-18", tools });
  });

  test("waits for a server that is still working, however short the deadline", async () => {
    const { capture } = await run("for (const end = Date.now() + 2000; Date.now() < end; );", quickly);
    expect(capture.served).toMatchObject({ protocolVersion: "2026-07-28", tools });
  });

  test("does not count the time for which the crawler itself was blocked", async () => {
    const capturing = run("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300)", {
      sandbox: { silenceSeconds: 1 },
    });
    const blocking = setInterval(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500), 150);
    setTimeout(() => clearInterval(blocking), 2000);
    expect((await capturing).capture.served).toMatchObject({ protocolVersion: "2026-07-28", tools });
  });

  test.each([
    ["process.exit(3)", reason("wont-start", { exitCode: 3 })],
    ["onMessage = () => true", reason("no-handshake")],
    ['console.error("Set the TIDES_TOKEN environment variable"); process.exit(1)', reason("needs-configuration")],
    ['fs.writeFileSync(__dirname + "/cache", "")', reason("sandbox-lacks", { need: "writable-files" })],
    ['require("child_process").execFileSync("ffmpeg")', reason("sandbox-lacks", { need: "program" })],
    [
      'onMessage = () => true; require("dns").promises.lookup("api.example.test")',
      reason("sandbox-lacks", { need: "network" }),
    ],
  ])("explains the failure of %s", async (prelude, expected) => {
    expect((await run(prelude, quickly)).capture).toEqual(expected);
  });

  test("blames our own handicap, and our own clock, before the package", async () => {
    const handicap = reason("sandbox-lacks", { need: "install-scripts" });
    expect((await run("process.exit(1)", { launch: { handicap: handicap.reason } })).capture).toEqual(handicap);
    expect((await run("onMessage = () => true", { sandbox: { runSeconds: 0.3 } })).capture).toEqual(
      reason("run-timeout"),
    );
  });

  test("a list that fails for lack of the network or a key says so, and any other is the server's fault", async () => {
    const failing = (message) => `served.prompts = []; onMessage = ({ id, method }) => method === "prompts/list" &&
      !console.log(JSON.stringify({ jsonrpc: "2.0", id, error: { code: -32603, message: "${message}" } }))`;
    for (const [message, need] of Object.entries({ "fetch failed": "network", "API key is required": "credential" })) {
      const { served } = (await run(failing(message))).capture;
      expect(served.lists.prompts).toBe(`needs-${need}`);
      const { findings } = judgeCapture(served);
      const expected = reason("list-needs", { list: "prompts", need }).reason;
      expect([findings["schema.no-injection"], findings["capabilities.honest"]]).toEqual([expected, expected]);
    }
    expect((await run(failing("Not implemented"))).capture.served.lists.prompts).toBe("failed");
  });

  describe("that declares HTTP", () => {
    test("gives up on one that listens and never answers", async () => {
      const mute = 'onMessage = () => true; require("net").createServer(() => {}).listen(3000)';
      const { capture } = await run(mute, { ...quickly, declaration: { transport: "sse" } });
      expect(capture).toEqual(reason("no-handshake"));
    });

    test.each([
      ["at the declared port", 3000, "http://localhost:3000/mcp"],
      ["at a port that the listing leaves open", 4711, "https://{host}:{port}/mcp"],
      ["over stdio after all", undefined, "http://localhost:3000/mcp"],
    ])("finds it %s", async (_, port, localUrl) => {
      const { capture } = await run("", { port, declaration: { transport: "streamable-http", localUrl } });
      expect(capture.served).toMatchObject({ protocolVersion: "2026-07-28", tools });
    });
  });
});
