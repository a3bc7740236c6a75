import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, it } from "vitest";
import { openDirectory } from "../../crawler/store/directory.ts";
import { CriticalId } from "../../scoring/alerts.ts";
import { PACKAGE_KINDS } from "../../scoring/kinds/index.ts";
import { textOf } from "../site/servers.ts";
import { gitIn } from "../support/data-folder.ts";
import { hasPrograms } from "../support/programs.ts";
import { rubric } from "../support/rubric.ts";
import { scratch } from "../support/scratch.ts";

describe.runIf(hasPrograms("bwrap", "strace"))("the demo", () => {
  const root = scratch();
  let output;
  let directory;
  beforeAll(async () => {
    output = await execa(process.execPath, [join(import.meta.dirname, "demo.ts"), "--out", root]);
    directory = openDirectory(join(root, "data"), rubric);
  });

  it("crawls for forty days, and shows each thing that can happen to a server", () => {
    const servers = [...directory.servers()];
    const best = (name) => directory.server(`test.${name}/mcp`).components[0];
    expect(output.stderr).not.toContain("The crawler failed");
    expect(gitIn(root)("log", "--format=%s").match(/^Crawl /gm)).toHaveLength(40);
    expect(servers.every(({ name }) => name.startsWith("test."))).toBe(true);

    expect([best("almanac").score, best("tides").score]).toEqual([100, 100]);
    expect(best("tides").history.find(({ score }) => score === 100).date).toBe(
      gitIn(root)("log", "--format=%as", "--grep=^Crawl").split("\n").at(-31),
    );
    expect(best("payroll")).toMatchObject({ score: 28, access: "oauth" });
    expect(
      best("helpdesk")
        .history.map(({ score }) => score > 70)
        .slice(0, 2),
    ).toEqual([false, true]);
    expect(servers.flatMap(({ warnings }) => warnings)).toEqual(
      expect.arrayContaining([...CriticalId.options, "warning.flagged-text", "warning.malware-suspected"]),
    );
    expect(best("trains").changes[0].changes[0]).toMatchObject({ kind: "breaking", what: "tool-removed" });
    expect(["blip", "fading", "gone"].map((name) => best(name).liveness)).toEqual(["live", "degraded", "dead"]);
    expect(best("legacy").history.map(({ cause }) => cause)).toContain("rubric");
  });

  it("holds a server of each package kind, and shows the tools of those that this machine can run", () => {
    const components = [...directory.servers()].flatMap((server) => server.components);
    expect(components.map(({ kind }) => kind)).toEqual(expect.arrayContaining(Object.keys(PACKAGE_KINDS)));
    expect(directory.server("test.desk/mcp").powers).toEqual(["read-files", "write-files"]);
  });

  it.each([
    ["mailer", /Known malware, seen since [\d-]+\. .* Unpublished, seen since/, /last good score|Set up/],
    [
      "fading",
      /Decaying, seen since .* Uptime Down .* Bring it back online/,
      /Uptime Passed|Last observed|\+\d\.\d DNSSEC/,
    ],
    ["lapsed", /Invalid certificate, seen since .* Lifts cap/, /not a grade/],
    ["withdrawn", /Deleted from the registry, seen since .* → 0 Deleted from the registry/, /Set up|For its owner/],
    [
      "locking",
      /Seen since .* \d\d signals could no longer be checked\. The endpoint asks for a credential/,
      /New evidence/,
    ],
    ["patched", /Lifted: Critical vulnerability \(TEST-2026-0109\)/, /Do not use it/],
    ["growing", /Steers the agent.* Was Finds dishes .* Now Finds meals/, /Flagged/],
    ["brochure", /Not an MCP server, seen since/, /Set up/],
  ])("tells one story of %s", (name, told, untold) => {
    const page = textOf(readFileSync(join(root, `public/servers/test.${name}--mcp/index.html`), "utf8"));
    expect(page).toMatch(told);
    expect(page).not.toMatch(untold);
  });

  it("marks every page as a demo", () => {
    const pages = globSync(join(root, "public/**/*.html"));
    expect(pages.length).toBeGreaterThan(70);
    expect(pages.filter((page) => !/invented/i.test(readFileSync(page, "utf8")))).toEqual([]);
  });

  it("prints commands that work", async () => {
    const commands = output.stdout.match(/(?<=^ {2})(git|npm) .*/gm);
    expect(commands.length).toBeGreaterThan(5);
    for (const command of commands)
      expect((await execa(command, { cwd: root, shell: true })).stdout, command).not.toBe("");
  });
});
