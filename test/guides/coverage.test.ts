import { readFileSync } from "node:fs";
import { Command } from "commander";
import { parse as parseToml } from "smol-toml";
import { parseArgsStringToArgv } from "string-argv";
import { describe, expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { ENTRY_RULE_IDS } from "../../audit/entry/rules.ts";
import { configure } from "../../cli/commands/check.ts";
import { currentRubric } from "../../cli/current-rubric.ts";
import { readGuide } from "../../cli/output/guide.ts";
import { CriticalId } from "../../scoring/alerts.ts";
import { DEFINITIONS, NOTES, OBSTACLES, SIGNAL_IDS, SIGNALS } from "../../scoring/findings/index.ts";
import { ALERTS } from "../../scoring/wording.ts";
import { anchorsOf, guides, proseOf, snippetsOf } from "./read.ts";

const { rubric } = currentRubric();
const rated = Object.assign({}, ...Object.values(rubric.categories).map(({ signals }) => signals));
const expectedAnchors = {
  ...Object.fromEntries(SIGNAL_IDS.map((id) => [id, Object.keys({ ...SIGNALS[id].findings, ...rated[id].values })])),
  ...Object.fromEntries(CriticalId.options.map((id) => [id, []])),
  "could-not-check": Object.keys(OBSTACLES),
  notes: Object.keys(NOTES),
  config: ENTRY_RULE_IDS,
};
const ids = [...guides.keys()];

test("there is a guide for every signal and critical finding, and for nothing else", () => {
  expect(ids.toSorted()).toEqual(Object.keys(expectedAnchors).sort());
});

test("a guide has the title that reports give its subject", () => {
  for (const [id, { title }] of Object.entries({ ...SIGNALS, ...ALERTS })) {
    if (guides.has(id)) expect.soft(readGuide(id).split("\n", 1)[0]).toBe(`# ${title}`);
  }
});

test("each finding, reason and note has one anchor in its guide, and no anchor is left over", () => {
  for (const id of ids) expect.soft(anchorsOf(id).sort(), id).toEqual(expectedAnchors[id]?.toSorted());
});

test("explain has a section of its own for each of them", () => {
  for (const id of Object.keys(DEFINITIONS)) {
    const [, heading, wording] = readGuide(id).split("\n\n");
    expect.soft(heading).toContain(`(\`${id}\`)`);
    expect.soft(wording, id).not.toMatch(/^The whole guide/);
  }
});

test("each reason stands under whose obstacle it is", () => {
  const headings = { owner: "the owner's side", crawler: "the crawler's side", upstream: "an upstream service" };
  const sections = proseOf("could-not-check").split(/^## /m);
  for (const [id, { obstacle }] of Object.entries(OBSTACLES)) {
    const section = sections.find((text) => text.includes(`<Finding id="${id}">`));
    expect.soft(section?.split("\n", 1)[0], id).toMatch(headings[obstacle]);
  }
});

test("a critical guide leads to each finding that triggers it", () => {
  for (const [id, triggers] of Object.entries(rubric.critical)) {
    for (const trigger of triggers) expect.soft(proseOf(id)).toContain(`/#${trigger})`);
  }
});

test("every link within the site leads to a page, and to an anchor on it", () => {
  const headingsOf = (page) =>
    [...readFileSync(new URL(`../../site/prose/${page}.mdx`, import.meta.url), "utf8").matchAll(/^#+ (.+)/gm)].map(
      ([, heading]) => heading.toLowerCase().replaceAll(" ", "-"),
    );
  const places = new Set(
    [
      ...ids.map((id) => [`guides/${id}`, anchorsOf(id)]),
      ...["owners", "scoring"].map((id) => [id, headingsOf(id)]),
    ].flatMap(([page, anchors]) => [`/${page}/`, ...anchors.map((anchor) => `/${page}/#${anchor}`)]),
  );
  const links = [
    ...ids.flatMap((id) => [...proseOf(id).matchAll(/\]\((?!https:)([^)]*)\)/g)].map(([, href]) => ({ id, href }))),
    ...Object.entries(ALERTS).map(([id, { guide }]) => ({ id, href: guide })),
  ];
  expect(links.length).toBeGreaterThan(ids.length);
  expect(links.filter(({ href }) => !places.has(href))).toEqual([]);
});

describe("what a reader copies", () => {
  const parsed = (line) => {
    const command = new Command().exitOverride().configureOutput({ writeErr() {} });
    configure(command);
    return command
      .action(() => {})
      .parse(parseArgsStringToArgv(line).slice(2), { from: "user" })
      .opts();
  };
  const checksIn = (id) => snippetsOf(id, "sh").flatMap((text) => text.match(/^mcp-trust check .*/gm) ?? []);

  test("check accepts every command, and a signal's guide gates on that signal", () => {
    for (const id of ids) {
      const gated = checksIn(id).flatMap((line) => parsed(line).failOn ?? []);
      // One run of check has no history, so it cannot pass uptime.
      if (id in SIGNALS && id !== "transport.uptime") expect.soft(gated, id).toContain(id);
    }
  });

  test("nothing fetches mcp-trust from npm, where the name is not ours", () => {
    expect(ids.filter((id) => /(npx|npm (i|install|exec)) (-\S+ )*mcp-trust/.test(guides.get(id)))).toEqual([]);
  });

  test.each([
    ["json", JSON.parse],
    ["yaml", parseYaml],
    ["toml", parseToml],
  ])("every %s snippet parses", (language, parse) => {
    const snippets = ids.flatMap((id) => snippetsOf(id, language));
    expect(snippets).not.toEqual([]);
    for (const snippet of snippets) expect(parse(snippet)).toBeTypeOf("object");
  });
});
