// Each fixture aims only at what its test made, and stops by itself a little past the limit that it tests.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { hasPrograms } from "../support/programs.ts";
import { scratch } from "../support/scratch.ts";
import { processesWith, reason, run, seenInside } from "./support.ts";

const limit = (which) => reason("sandbox-limit", { limit: which });
const NEVER_ANSWER = "onMessage = () => true";

function openToAll(files = {}) {
  const folder = scratch(files);
  chmodSync(folder, 0o777);
  return folder;
}

describe.runIf(hasPrograms("bwrap"))("a package", () => {
  test("sees nothing of the crawler's environment or files", async () => {
    const secret = randomUUID();
    vi.stubEnv("CRAWLER_SECRET", secret);
    const file = join(openToAll({ secret }), "secret");
    const seen = await seenInside(`{
      variables: Object.keys(process.env).sort(),
      processes: fs.readdirSync("/proc").filter(Number).map((pid) => {
        try { return fs.readFileSync("/proc/" + pid + "/environ", "utf8") } catch { return "" }
      }),
      files: ${JSON.stringify([file, `/proc/1/root${file}`, import.meta.filename])}.filter(fs.existsSync),
    }`);
    vi.unstubAllEnvs();
    expect(seen.variables).toEqual(["HOME", "LANG", "PATH", "PWD", "TZ"]);
    expect(seen.processes).toHaveLength(2);
    expect(seen.processes.join()).not.toContain(secret);
    expect(seen.files).toEqual([]);
  });

  test.each(["stdio", "streamable-http"])("reaches no listener outside, when it serves %s", async (transport) => {
    const onConnection = vi.fn((socket) => socket.destroy());
    const listener = createServer(onConnection);
    await once(listener.listen(0, "127.0.0.1"), "listening");
    const dial = `require("net").connect(${listener.address().port}, "127.0.0.1")
      .on("connect", () => process.exit(7)).on("error", (error) => process.exit(error.code === "ECONNREFUSED" ? 8 : 9))`;
    const { capture } = await run(`${NEVER_ANSWER}; ${dial}`, { declaration: { transport } });
    listener.close();
    expect(capture).toEqual(reason("wont-start", { exitCode: 8 }));
    expect(onConnection).not.toHaveBeenCalled();
  });

  test("can write only to its own temporary folders", async () => {
    const outside = openToAll();
    const folders = ["/", "/dev", "/etc", "/package", "/shared", outside, "/tmp", "/sandbox", "/dev/shm"];
    const expression = `${JSON.stringify(folders)}.filter((folder) => works(() => fs.writeFileSync(folder + "/x", "")))`;
    const written = await seenInside(expression, { mounts: [{ host: outside, inside: "/shared" }] });
    expect(written).toEqual(["/tmp", "/sandbox", "/dev/shm"]);
    expect(readdirSync(outside)).toEqual([]);
  });

  test("has no capability, is filtered, and can make no namespace", async () => {
    const mounts = [{ host: "/usr/bin/unshare", inside: "/usr/bin/unshare" }];
    const seen = await seenInside(
      `{ status: fs.readFileSync("/proc/self/status", "utf8"),
         unshare: require("child_process").spawnSync("unshare", ["--user", "sh", "-c", ":"]).status }`,
      { mounts },
    );
    expect(seen.status).toMatch(/CapPrm:\s+0+\n[\s\S]*NoNewPrivs:\s+1\nSeccomp:\s+2/);
    expect(seen.unshare).toBe(1);
  });

  test.runIf(process.arch === "x64" && existsSync("/usr/bin/perl"))("is refused the keyring and io_uring", async () => {
    // With these arguments, an unfiltered kernel does nothing and reports a different error.
    const calls = "for (250, 425) { syscall($_, -1, 0); print $! + 0, q( ) } socket(S, 17, 3, 0); print $! + 0";
    const errors = await seenInside(`String(require("child_process").execFileSync("perl", ["-e", "${calls}"]))`, {
      mounts: [{ host: "/usr/bin/perl", inside: "/usr/bin/perl" }],
    });
    expect(errors).toBe("38 38 97");
  });

  test("that keeps forking is stopped, and leaves no process", async () => {
    const marker = randomUUID();
    const fork = `for (let i = 0; i < 100; i++) require("child_process")
      .spawn("sh", ["-c", "read line", "${marker}"], { detached: true }).on("error", () => {})`;
    expect((await run(`${NEVER_ANSWER}; ${fork}`, { sandbox: { processes: 48 } })).capture).toEqual(limit("processes"));
    expect(processesWith(marker)).toEqual([]);
  });

  test("is held to the limit on processes by the kernel", async () => {
    const started = `Array.from({ length: 100 }, () => require("child_process").spawn("cat").on("error", () => {}))`;
    const prelude = `process.exit(${started}.filter(({ pid }) => pid).length)`;
    const { reason: found } = (await run(prelude, { sandbox: { processes: 48 } })).capture;
    // The watchdog may get there first.
    expect(found.details.limit === "processes" || found.details.exitCode < 48).toBe(true);
  });

  test("that fills memory is stopped, even across processes", async () => {
    const hog = "globalThis.kept = Buffer.alloc(80 * 2 ** 20, 1); setTimeout(() => {}, 60000)";
    const prelude = `${NEVER_ANSWER}; ${hog}; require("child_process").spawn("node", ["-e", "${hog}"])`;
    expect((await run(prelude, { sandbox: { memoryMegabytes: 150 } })).capture).toEqual(limit("memory"));
  });

  test.each(["/tmp", "/sandbox", "/dev/shm"])("that fills %s is stopped", async (folder) => {
    const fill = `for (let i = 0; i < 16; i++) fs.writeFileSync("${folder}/" + i, Buffer.alloc(2 ** 19))`;
    expect((await run(fill, { sandbox: { diskMegabytes: 2 } })).capture).toEqual(limit("disk"));
  });

  test.each(["stdout", "stderr"])("that floods %s is stopped", async (stream) => {
    const flood = `${NEVER_ANSWER}; for (let i = 0; i < 8; i++) process.${stream}.write("x".repeat(2 ** 19))`;
    expect((await run(flood, { sandbox: { outputMegabytes: 1 } })).capture).toEqual(limit("output"));
  });

  test("that spins is stopped", async () => {
    const spin = "while (process.cpuUsage().user < 5e6);";
    expect((await run(spin, { sandbox: { cpuSeconds: 0.4 } })).capture).toEqual(limit("cpu"));
  });

  test("that will not exit is captured and killed, with the daemon that it left", async () => {
    const marker = randomUUID();
    const linger = `process.on("SIGTERM", () => {}); setTimeout(() => {}, 60000);
      require("child_process").spawn("node", ["-e", "setTimeout(() => {}, 60000)", "${marker}"], { detached: true, stdio: "ignore" })`;
    expect((await run(linger)).capture.served.tools).toHaveLength(3);
    expect(processesWith(marker)).toEqual([]);
  });

  test("gets a listing's arguments and variables as plain text, which touch nothing outside", async () => {
    const outside = openToAll();
    const values = [`$(touch ${outside}/a)`, `; touch ${outside}/b`, "--bind", outside, "/mnt", "--share-net", "a\nb"];
    const environment = [
      { name: "LD_DEBUG", value: "files" },
      { name: "LD_DEBUG_OUTPUT", value: `${outside}/loader` },
      { name: "--bind", value: outside },
      { name: "MOUNT", value: `--bind ${outside} /mnt` },
      { name: "A=B", value: "dropped" },
      { name: "NUL", value: "a\0b" },
    ];
    const declaration = { arguments: values.map((value) => ({ value })), environment };
    const seen = await seenInside(
      `[process.argv.slice(2), process.env["--bind"], process.env.MOUNT, fs.existsSync("/mnt")]`,
      {
        declaration,
        sandbox: { silenceSeconds: 5 },
      },
    );
    expect(seen).toEqual([values, null, `--bind ${outside} /mnt`, false]);
    expect(readdirSync(outside)).toEqual([]);
  });

  test("in an image gets its root read-only, and no link of the image leads a mount outside", async () => {
    const outside = openToAll();
    const root = scratch({ "app/data": "from the image", "etc/motd": "hello" });
    chmodSync(root, 0o755);
    // While it sets up, bubblewrap sees the host at /oldroot.
    for (const trap of ["tmp", "proc", "dev", "sandbox", "package", "runtime", "etc/hosts"]) {
      symlinkSync(`/oldroot${outside}/${trap.replace("/", "-")}`, join(root, trap));
    }
    symlinkSync(outside, join(root, "escape"));
    const mounts = ["/lib", "/lib64", "/usr/lib"].filter(existsSync).map((path) => ({ host: path, inside: path }));
    const seen = await seenInside(
      `[fs.readFileSync("data", "utf8"), fs.readFileSync("/etc/motd", "utf8"), fs.existsSync("/escape/"),
        works(() => fs.writeFileSync("x", "")), works(() => fs.writeFileSync("/tmp/x", ""))]`,
      { mounts, launch: { root, workingDirectory: "/app" } },
    );
    expect(seen).toEqual(["from the image", "hello", false, false, true]);
    expect(readdirSync(outside)).toEqual([]);
  });
});
