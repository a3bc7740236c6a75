import { existsSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { PACKAGE_ROOT } from "../../cli/package-root.ts";
import { commitPending } from "../../crawler/store/git.ts";
import { replaceOutput, siteWriter } from "../../site/pipeline/output-folder.ts";
import { MANIFEST_PATH } from "../../site/published.ts";
import { gitIn, snapshot } from "../support/data-folder.ts";
import { scratch } from "../support/scratch.ts";

const node = (source, options) =>
  execa(process.execPath, ["--input-type=module", "--eval", source], { cwd: PACKAGE_ROOT, reject: false, ...options });

async function until(file) {
  while (!existsSync(file)) await sleep(10);
}

describe.runIf(process.platform === "linux")("git's locks", () => {
  /** A repository with a crawl that is stored and waits for its commit. */
  function repository() {
    const root = scratch({ "data/manifest.yaml": "old", "data/.crawl/commit-message": "Crawl", "notes.txt": "old" });
    const git = gitIn(root);
    git("init", "--quiet", "--initial-branch=main");
    git("add", "data/manifest.yaml", "notes.txt");
    git("commit", "--quiet", "--message", "Start");
    writeFileSync(join(root, "data/manifest.yaml"), "new");
    return { root, git, data: join(root, "data"), lock: (name) => join(root, ".git", name) };
  }

  /** Kills a commit, and git with it, at the moment when git holds the lock of every ref. */
  async function killCommit({ root, data }) {
    const hook = join(root, ".git/hooks/reference-transaction");
    writeFileSync(hook, "#!/bin/sh\nkill -KILL 0\n", { mode: 0o755 });
    const source = `await (await import("./crawler/store/git.ts")).commitPending(${JSON.stringify(data)})`;
    expect((await node(source, { detached: true })).signal).toBe("SIGKILL");
    rmSync(hook);
  }

  it("are removed when a kill of ours left them", async () => {
    const repo = repository();
    await killCommit(repo);
    expect(["HEAD.lock", "refs/heads/main.lock", "index.lock"].filter((name) => !existsSync(repo.lock(name)))).toEqual(
      [],
    );
    await commitPending(repo.data);
    expect(repo.git("log", "--format=%s")).toBe("Crawl\nStart");
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  it("are left alone when they were not made while we were committing", async () => {
    const repo = repository();
    writeFileSync(repo.lock("index.lock"), "");
    utimesSync(repo.lock("index.lock"), new Date(), new Date(Date.now() - 100));
    for (const _ of ["once", "again"]) await expect(commitPending(repo.data)).rejects.toThrow("index.lock");
    expect(existsSync(repo.lock("index.lock"))).toBe(true);
  });

  it("are left to the operator's git, even one that started just as ours was killed", async () => {
    const repo = repository();
    await killCommit(repo);
    for (const name of ["HEAD.lock", "refs/heads/main.lock", "index.lock"]) rmSync(repo.lock(name));
    writeFileSync(join(repo.root, "notes.txt"), "new");
    // The editor stays open until `saved` exists.
    const editor = "touch editing; while [ ! -e saved ]; do sleep 0.02; done; echo Mine >";
    const identity = ["-c", "user.name=operator", "-c", "user.email=operator@example.test"];
    const operators = execa("git", [...identity, "commit", "notes.txt"], {
      cwd: repo.root,
      env: { GIT_EDITOR: editor },
    });
    await until(join(repo.root, "editing"));
    utimesSync(join(repo.data, ".crawl/committing"), new Date(), new Date());

    const ours = commitPending(repo.data);
    await sleep(500);
    const wasKept = existsSync(repo.lock("index.lock"));
    writeFileSync(join(repo.root, "saved"), "");
    await Promise.all([operators, ours]);
    expect([wasKept, repo.git("log", "--format=%s")]).toEqual([true, "Crawl\nMine\nStart"]);
  });
});

it("finishes the swap of a build that was killed at any step, and keeps what is not the build's", async () => {
  const siteOf = (number) => {
    const pages = { "index.html": `${number}`, "servers/a.html": `${number}`, [`only-${number}.html`]: "" };
    const files = [...Object.keys(pages), MANIFEST_PATH].map((path) => path.split("/")[0]);
    return { ...pages, [MANIFEST_PATH]: JSON.stringify({ generator: "mcp-trust", files }) };
  };
  const killedBuild = (out, site, step) =>
    node(`
      import fs from "node:fs";
      import { syncBuiltinESMExports } from "node:module";
      const { renameSync } = fs;
      let steps = 0;
      fs.renameSync = (...paths) => (steps++ === ${step} ? process.kill(process.pid, "SIGKILL") : renameSync(...paths));
      syncBuiltinESMExports();
      const { replaceOutput, siteWriter } = await import("./site/pipeline/output-folder.ts");
      await replaceOutput(${JSON.stringify(out)}, async ({ folder }) => {
        for (const page of ${JSON.stringify(Object.entries(site))}) siteWriter(folder)(...page);
      });`);

  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(7), { minLength: 1, maxLength: 2 }), async (kills) => {
      const out = scratch({ ...siteOf(0), CNAME: "directory.test" });
      for (const [index, step] of kills.entries()) {
        expect((await killedBuild(out, siteOf(index + 1), step)).signal).toBe("SIGKILL");
        // As if the 10 seconds in which a lock lapses had passed.
        utimesSync(join(out, ".building-lock"), 0, 0);
      }
      await replaceOutput(out, async ({ folder }) => {
        for (const page of Object.entries(siteOf(9))) siteWriter(folder)(...page);
      });
      expect(snapshot(out)).toEqual({ ...siteOf(9), CNAME: "directory.test" });
    }),
    { numRuns: 11, examples: [0, 1, 2, 3, 4, 5, 6, 7].map((step) => [[step]]), endOnFailure: true },
  );
});
