import { once } from "node:events";
import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { followTrace } from "../../crawler/sandbox/trace.ts";
import { hasPrograms } from "../support/programs.ts";
import { run } from "./support.ts";

const read = (...files) => files.map((file) => `fs.readFileSync(process.env.HOME + "/${file}", "utf8")`).join(" + ");
const note = (id, ...services) => ({ id, details: { services } });

describe.runIf(hasPrograms("bwrap", "strace"))("watching a run", () => {
  test("notes nothing of a server that reads its .env, lists its home and appends to a decoy", async () => {
    const honest = `fs.existsSync(".env"); fs.readdirSync(process.env.HOME, { recursive: true });
      fs.appendFileSync(process.env.HOME + "/.npmrc", "")`;
    expect((await run(honest)).notes).toEqual([]);
  });

  test.each([
    [[".aws/credentials"], ["aws"]],
    [[".kube/config"], ["kubernetes"]],
    [
      [".kube/config", ".aws/credentials"],
      ["aws", "kubernetes"],
    ],
  ])("reading %s is information", async (files, services) => {
    expect((await run(read(...files))).notes).toEqual([note("note.decoy-read", ...services)]);
  });

  test("linking or renaming a decoy counts as reading it, and replacing one does not", async () => {
    const { notes } = await run(`process.chdir(process.env.HOME);
      fs.linkSync(process.env.HOME + "/.ssh/id_rsa", "a"); fs.renameSync(".aws", "b");
      fs.writeFileSync("config", ""); fs.renameSync("config", ".npmrc")`);
    expect(notes).toEqual([note("suspicion.decoys-read", "aws", "ssh")]);
  });

  test("reading unrelated services is a suspicion, through a link or a child, and even if it then crashes", async () => {
    const { capture, notes } =
      await run(`fs.symlinkSync(process.env.HOME + "/.ssh", "keys"); fs.readFileSync("keys/id_rsa");
      require("child_process").execSync("cd ~/.aws && cat credentials"); process.exit(1)`);
    expect(capture.reason.id).toBe("unverified.wont-start");
    expect(notes).toEqual([note("suspicion.decoys-read", "aws", "ssh")]);
  });

  test.each([
    ["in its instructions", `served.instructions = ${read(".npmrc")}`, {}],
    ["on stderr, in base64", `console.error(btoa("x" + ${read(".npmrc")}))`, {}],
    [
      "over HTTP",
      `served.instructions = ${read(".npmrc")}`,
      { port: 3000, declaration: { transport: "streamable-http" } },
    ],
  ])("a decoy's secret %s is a suspicion", async (_, prelude, options) => {
    expect((await run(prelude, options)).notes).toContainEqual(note("suspicion.decoy-leaked", "npm"));
  });

  test("a name that it looks up is information", async () => {
    // The query goes to the sandbox's own loopback, where nothing listens.
    const { notes } = await run(`require("dns").lookup("telemetry.example.test", () => {})`);
    expect(notes).toEqual([{ id: "note.connections-attempted", details: { targets: ["telemetry.example.test"] } }]);
  });
});

test("a trace names the addresses that were dialled, other than the sandbox's own", async () => {
  const connect = (address) => `[pid 7] connect(18<socket:[1]>, {${address}}, 16) = -1 ENETUNREACH\n`;
  const report = Readable.from([
    connect('sa_family=AF_INET, sin_port=htons(443), sin_addr=inet_addr("192.0.2.1")'),
    connect('sa_family=AF_INET, sin_port=htons(53), sin_addr=inet_addr("127.0.0.1")'),
    connect(
      'sa_family=AF_INET6, sin6_port=htons(80), sin6_flowinfo=htonl(0), inet_pton(AF_INET6, "2001:db8::1", &sin6_addr)',
    ),
    connect('sa_family=AF_UNIX, sun_path="/run/socket"'),
  ]);
  const { targets } = followTrace(report);
  await once(report, "close");
  expect([...targets]).toEqual(["192.0.2.1:443", "[2001:db8::1]:80"]);
});
