import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { Config } from "../../crawler/config.ts";
import { createNetwork } from "../../crawler/net/network.ts";
import { crawl } from "../../crawler/run/crawl.ts";
import { WHOLE_CRAWL } from "../../crawler/run/shard.ts";
import { cli } from "../support/cli.ts";
import { dayNumber, gitIn, snapshot } from "../support/data-folder.ts";
import { rubric, rubricText } from "../support/rubric.ts";
import { scratch } from "../support/scratch.ts";
import { startWorld } from "../world/world.ts";

const world = await startWorld();
afterAll(() => world.close());
world.endpoints.authority.trust();

async function crawlIn(root, day) {
  const config = Config.parse(world.config());
  const context = { config, network: createNetwork(config), today: dayNumber(day) };
  await crawl(
    {
      dataDir: join(root, "data"),
      context,
      rubric,
      rubricText,
      commit: true,
      tally: {},
      progress: { update() {}, note() {} },
    },
    WHOLE_CRAWL,
  );
  await context.network.close();
}

function commitFile(root, path, text) {
  writeFileSync(join(root, path), text);
  gitIn(root)("add", ".");
  gitIn(root)("commit", "--quiet", "--message", `Change ${path}`);
}

it("merges an upstream release into a fork with 30 days of its own crawls, keeping them all", async () => {
  const [upstream, fork] = [scratch(), scratch()];
  const git = gitIn(fork);
  const run = (...args) => cli(args, { cwd: fork });
  for (const name of ["tides", "trains"]) world.addRemote(name);
  gitIn(upstream)("init", "--quiet", "--initial-branch=main");
  commitFile(upstream, "code.txt", "release 1\n");
  await crawlIn(upstream, 0);
  git("clone", "--quiet", "--origin=upstream", upstream, ".");

  for (let day = 1; day <= 30; day++) await crawlIn(fork, day);
  world.addRemote("seen-only-upstream");
  world.endpoints.host("trains.test", { hsts: undefined });
  await crawlIn(upstream, 31);
  commitFile(upstream, "code.txt", "release 2\n");
  commitFile(upstream, "data/listings.yaml", "[]\n");
  git("fetch", "--quiet", "upstream");
  expect(() => git("merge-tree", "--write-tree", "HEAD", "upstream/main")).toThrow(/CONFLICT/);

  const [files, log] = [snapshot(join(fork, "data")), git("log", "--format=%H", "--", "data/components")];
  expect(await run("upgrade", "upstream/main")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("Merged"),
  });
  expect(readFileSync(join(fork, "code.txt"), "utf8")).toBe("release 2\n");
  expect(snapshot(join(fork, "data"))).toEqual({ ...files, "listings.yaml": "[]\n" });
  expect(git("log", "--format=%H", "--", "data/components")).toBe(log);
  expect(git("status", "--porcelain")).toBe("");
  expect((await run("score", "--check", "--at", "HEAD~15")).exitCode).toBe(0);
  expect((await run("upgrade", "upstream/main")).stdout).toContain("already merged");

  await crawlIn(upstream, 32);
  commitFile(upstream, "code.txt", "release 3\n");
  commitFile(fork, "code.txt", "our own patch\n");
  git("fetch", "--quiet", "upstream");
  expect(await run("upgrade", "upstream/main")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/git commit`:\ncode\.txt$/),
  });
  expect(git("status", "--porcelain", "--", "data")).toBe("");
  expect(await run("score", "--at", "no-such-commit")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("no commit is named"),
  });
});
