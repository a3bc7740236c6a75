// Every mcp-trust command that the site prints is run by a shell as printed, after installing it as the site says.
import { globSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import PQueue from "p-queue";
import { afterAll, expect, test } from "vitest";
import { stringify } from "yaml";
import { PACKAGE_ROOT } from "../../cli/package-root.ts";
import { generateKeyPair } from "../../crawler/claims/seal.ts";
import { cli } from "../support/cli.ts";
import { hasPrograms } from "../support/programs.ts";
import { scratch } from "../support/scratch.ts";
import { flawless } from "../world/definitions.ts";
import { serverSource } from "../world/stdio-server.ts";
import { startWorld } from "../world/world.ts";

const world = await startWorld();
afterAll(() => world.close());

function commandsOn(file) {
  const blocks = readFileSync(file, "utf8").match(/<pre.*?<\/pre>/gs) ?? [];
  const text = blocks.join("\n").replace(/<[^>]+>/g, "");
  return text.replace(/&#(x?\w+);/g, (_, code) => String.fromCodePoint(Number(`0${code}`))).split("\n");
}

test.runIf(hasPrograms("bwrap", "unshare"))("the site's commands run as printed", { timeout: 300_000 }, async () => {
  const source = serverSource({ name: "billing", version: "1.0.0", served: flawless() });
  world.endpoints.add("https://mcp.example.test/mcp", { definitions: flawless() });
  await world.npm.publish({ name: "@example/billing", served: flawless() });
  const { recipient } = await generateKeyPair();
  const cwd = scratch({
    "mcp-trust.yaml": stringify({ ...world.config(), claims: { recipient } }),
    "build/server.js": source,
    "data/listings.yaml": "[]\n",
  });
  expect(await cli(["build"], { cwd })).toMatchObject({ exitCode: 0 });
  const pages = ["owners/index.html", "{guides/*,scoring,api}/index.html"].flatMap((pattern) =>
    globSync(join(cwd, "public", pattern)),
  );
  const lines = [...new Set(pages.flatMap(commandsOn))];

  const prefix = scratch();
  const PATH = join(prefix, "bin") + delimiter + process.env.PATH;
  const env = {
    ...world.env,
    PATH,
    npm_config_prefix: prefix,
    READ_TOKEN: "read-0123456789",
    MCP_TOKEN: "mcp-0123456789",
  };
  const run = (line, folder) => execa("sh", ["-c", line], { cwd: folder, env, reject: false });
  const link = lines.find((line) => line.startsWith("npm link"));
  expect(await run(link, PACKAGE_ROOT)).toMatchObject({ exitCode: 0 });

  const commands = lines.filter((line) => line.startsWith("mcp-trust "));
  expect(commands.length).toBeGreaterThan(40);
  // 1 is a verdict on the server, and 2 is a command that could not do its work.
  const expectToWork = async (line) => {
    const { exitCode, stdout, stderr } = await run(line, cwd);
    expect.soft(/--fail-on|--verify/.test(line) ? [0, 1] : [0], `${line}\n${stderr}`).toContain(exitCode);
    expect.soft(stdout, line).toMatch(/\w/);
    expect.soft(stdout + stderr, line).not.toMatch(/Cannot find module|exited before listing/);
  };
  const isClaim = (line) => line.startsWith("mcp-trust claim");
  for (const line of commands.filter(isClaim)) await expectToWork(line);
  await new PQueue({ concurrency: 2 }).addAll(
    commands.filter((line) => !isClaim(line)).map((line) => () => expectToWork(line)),
  );
});
