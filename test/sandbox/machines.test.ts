import { randomUUID } from "node:crypto";
import { chmodSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { execa } from "execa";
import { afterEach, describe, expect, test, vi } from "vitest";
import which from "which";
import { PACKAGE_ROOT } from "../../cli/package-root.ts";
import { testSandbox } from "../../crawler/sandbox/canary.ts";
import { cli } from "../support/cli.ts";
import { hasPrograms } from "../support/programs.ts";
import { scratch } from "../support/scratch.ts";
import { processesWith, run } from "./support.ts";

afterEach(() => vi.unstubAllEnvs());

/** A PATH with what the sandbox needs and no more, where `scripts` stand in for programs. */
function pathWith(scripts = {}) {
  const files = Object.entries(scripts).map(([name, body]) => [`bin/${name}`, `#!/bin/bash\n${body}`]);
  const folder = scratch(Object.fromEntries([["bin/.keep", ""], ...files]));
  for (const path of [".", ...files.map(([file]) => file)]) chmodSync(join(folder, path), 0o755);
  for (const name of ["bwrap", "prlimit", "setpriv", "nsenter"]) {
    if (!(name in scripts)) symlinkSync(which.sync(name), join(folder, "bin", name));
  }
  return join(folder, "bin");
}

describe.runIf(hasPrograms("bwrap", "strace"))("on a machine", () => {
  test.each([
    ["without strace", {}, 1],
    ["where tracing is forbidden", { strace: "echo 'PTRACE_TRACEME: Operation not permitted' >&2; exit 1" }, 2],
  ])("%s, a package is captured and the run is said to be unwatched", async (_, scripts, concurrency) => {
    vi.stubEnv("PATH", pathWith(scripts));
    const { capture, notes } = await run("", { sandbox: { concurrency } });
    expect(capture.served.tools).toHaveLength(3);
    expect(notes).toEqual([{ id: "note.run-unwatched", details: {} }]);
  });

  test("that refuses namespaces, doctor gives the cause and the remedy", async () => {
    const PATH = pathWith({ bwrap: "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1" });
    const { stdout, exitCode } = await cli(["doctor", "--strict"], { env: { PATH } });
    expect(stdout).toMatch(/npm +not ready +needs the sandbox\n/);
    expect(stdout).toContain("apparmor_restrict_unprivileged_userns=0");
    expect(stdout).toContain("setting up uid map");
    expect(exitCode).toBe(1);
  });

  test("with only a sandbox, doctor says what each other kind needs", async () => {
    const { stdout, exitCode } = await cli(["doctor", "--json"], { env: { PATH: pathWith() } });
    const { watched, kinds } = JSON.parse(stdout);
    expect([exitCode, watched]).toEqual([0, false]);
    expect(kinds).toContainEqual({ kind: "npm", ready: true, missing: [] });
    expect(kinds.find(({ kind }) => kind === "pypi")).toMatchObject({ ready: false, missing: [{ program: "uv" }, {}] });
  });

  test("whose limits do not hold, the canary fails", async () => {
    vi.stubEnv("PATH", pathWith({ prlimit: "exit 0" }));
    expect(await testSandbox()).toMatchObject({
      trouble: { details: { fault: "canary-failed" } },
      detail: "the canary got through: limits",
    });
  });

  test("whose crawler is killed, no process of the sandbox is left", async () => {
    const marker = randomUUID();
    const script = `
      import { testSandbox } from "./crawler/sandbox/canary.ts";
      import { nodeRuntime } from "./crawler/sandbox/node-runtime.ts";
      import { startSandbox } from "./crawler/sandbox/run.ts";
      import { SandboxSettings } from "./crawler/sandbox/settings.ts";
      const node = nodeRuntime();
      const command = [...node.command, "-e", "console.log(); setTimeout(() => {}, 60000)", "${marker}"];
      const { stdout } = await startSandbox({ ...node, command }, (await testSandbox()).programs, SandboxSettings.parse({}));
      stdout.on("data", () => process.kill(process.pid, "SIGKILL"));`;
    const { signal } = await execa(process.execPath, ["--input-type=module", "-e", script], { reject: false });
    expect(signal).toBe("SIGKILL");
    await vi.waitFor(() => expect(processesWith(marker)).toEqual([]), 20_000);
  });

  // Run as anyone else, every other test here is this one.
  test.runIf(process.getuid?.() === 0)("an ordinary user can capture over stdio and HTTP, watched", async () => {
    const script = `
      import { Config } from "./crawler/config.ts";
      import { captureWithNotes } from "./test/support/judged.ts";
      import { nodeRuntime } from "./crawler/sandbox/node-runtime.ts";
      import { serverSource } from "./test/world/stdio-server.ts";
      const context = { config: Config.parse({}) };
      for (const [transport, port] of [["stdio"], ["streamable-http", 3000]]) {
        const prelude = 'fs.readFileSync(process.env.HOME + "/.npmrc")';
        const source = serverSource({ name: transport, version: "1", served: { tools: [{}] }, prelude, port });
        const node = nodeRuntime();
        const launch = { ...node, command: [...node.command, "-e", source.replace(/^#!.*/, "")] };
        const { capture, notes } = await captureWithNotes(launch, { transport }, context);
        console.log(capture.served?.serverInfo.name ?? capture, notes?.[0].id);
      }`;
    // The project, Node and bubblewrap may all be under root's home.
    const prefixOf = (program) => dirname(dirname(program));
    const shown = { project: PACKAGE_ROOT, node: prefixOf(process.execPath), bwrap: prefixOf(which.sync("bwrap")) };
    const { stdout } = await execa("bwrap", [
      ...["--dev-bind", "/", "/", "--tmpfs", "/tmp", "--tmpfs", homedir(), "--chdir", "/tmp/project", "--clearenv"],
      ...Object.entries(shown).flatMap(([name, path]) => ["--ro-bind", path, `/tmp/${name}`]),
      ...["--setenv", "PATH", "/tmp/bwrap/bin:/usr/bin", "setpriv", "--reuid=4242", "--regid=4242", "--clear-groups"],
      ...[join("/tmp/node", relative(shown.node, process.execPath)), "--input-type=module", "-e", script],
    ]);
    expect(stdout).toBe("stdio note.decoy-read\nstreamable-http note.decoy-read");
  });
});
