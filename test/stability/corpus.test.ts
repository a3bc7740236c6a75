import { beforeAll, describe, expect, test } from "vitest";
import { chooseBaseline } from "../../checks/facts/baseline.ts";
import { diffCaptures, isSameCapture } from "../../checks/stability/diff.ts";
import { readJsonLines, sharedData } from "../support/shared-data.ts";
import { atVersion, releaseStability, serving } from "./captures.ts";

const file = sharedData("schemas/captures.jsonl.gz");

describe.runIf(file)("real drift and releases (needs MCP_TRUST_CORPUS)", () => {
  let rows;
  let steps;
  const captureOf = ({ tools, version }) => atVersion(version, serving(...tools));
  const stepsOf = (server) => steps.filter(({ to }) => to.server === server);
  const releases = () => stepsOf("github/github-mcp-server");
  const ofKind = (changes, kind) => changes.filter((change) => change.kind === kind);

  beforeAll(() => {
    rows = readJsonLines(file);
    steps = [...Map.groupBy(rows, ({ source, server }) => `${source} ${server}`).values()].flatMap((states) =>
      states.slice(1).map((to, index) => {
        const [before, after] = [captureOf(states[index]), captureOf(to)];
        return { from: states[index], to, changes: diffCaptures(before, after), same: isSameCapture(before, after) };
      }),
    );
  });

  test("every removal of a tool or of a top-level parameter is named, and no other", () => {
    const names = ({ tools }) =>
      tools.flatMap(({ name, inputSchema }) => [
        name,
        ...Object.keys(inputSchema?.properties ?? {}).map((key) => `${name} ${key}`),
      ]);
    for (const { from, to, changes } of steps) {
      const left = new Set(names(to));
      const lost = names(from).filter(
        (name) => !left.has(name) && (!name.includes(" ") || left.has(name.split(" ")[0])),
      );
      const named = changes.flatMap(({ what, tool, field }) => {
        if (what === "tool-removed") return tool;
        return what === "removed" && /^inputSchema\.[^.]+$/.test(field) ? `${tool} ${field.split(".")[1]}` : [];
      });
      expect(named.sort()).toEqual(lost.sort());
    }
    expect(steps.length).toBeGreaterThan(90);
  });

  test("an instruction that was appended to a description escalates, and no annotation does", () => {
    const escalations = steps.flatMap(({ to, changes }) =>
      ofKind(changes, "escalating").map(({ what }) => [to.server, what]),
    );
    expect(escalations).toContainEqual(["huggingface", "flagged-text"]);
    expect(escalations.filter(([, what]) => what !== "flagged-text")).toEqual([]);
  });

  test("a daily date, a container's id and a shuffled set are no change", () => {
    const quiet = [...stepsOf("huggingface").slice(2), ...stepsOf("mcp-atlassian")];
    expect(quiet.map(({ changes, same }) => [changes.length, same])).toEqual(Array(7).fill([0, true]));
    expect(stepsOf("desktop-commander").map(({ changes }) => changes)).toEqual([[]]);
  });

  test("a deep rewrite of descriptions and output schemas breaks nothing", () => {
    const changes = stepsOf("google-calendar").flatMap((step) => step.changes);
    expect(changes.length).toBeGreaterThan(100);
    expect(ofKind(changes, "breaking")).toEqual([]);
  });

  test("of 62 releases, those that break callers are minor ones, and nested enums are seen", () => {
    const breaking = releases().filter(({ changes }) => ofKind(changes, "breaking").length > 0);
    expect(releases()).toHaveLength(61);
    expect(breaking.filter(({ to }) => !to.version.endsWith(".0"))).toEqual([]);
    expect(breaking.find(({ to }) => to.version === "1.4.0").changes).toContainEqual(
      expect.objectContaining({ what: "enum-narrowed", field: "inputSchema.labels[].confidence" }),
    );
  });

  test("against its baseline, no release under 1.0 breaks unannounced, and some later ones do", () => {
    const all = [releases()[0].from, ...releases().map(({ to }) => to)];
    const history = all.map(({ version, capturedAt }) => ({ version, published: capturedAt.slice(0, 10) }));
    const unannounced = all.slice(1).filter((row) => {
      const { firstPublished, version } = chooseBaseline(history, row.version, row.capturedAt.slice(0, 10));
      const earlier = { version, capture: { served: captureOf(all.find((each) => each.version === version)) } };
      const input = {
        version: row.version,
        capture: captureOf(row),
        baseline: { firstPublished, earlier },
        disputes: [],
      };
      return releaseStability(input).findings["stability.no-breaking-change"].id === "breaking.unannounced";
    });
    expect(unannounced.filter(({ version }) => version.startsWith("0."))).toEqual([]);
    expect(unannounced.map(({ version }) => version)).toContain("1.2.0");
  });

  test("rewording every description of popular servers breaks nothing and exhausts no limit", () => {
    const reword = (key, value) => (key === "description" && typeof value === "string" ? `${value} Yes.` : value);
    const changes = rows
      .filter(({ source }) => source.endsWith("context-cost"))
      .flatMap(({ tools }) => diffCaptures(serving(...tools), serving(...JSON.parse(JSON.stringify(tools), reword))));
    expect(ofKind(changes, "wording").length).toBeGreaterThan(3000);
    expect(changes.filter(({ kind, what }) => kind === "breaking" || what === "not-compared")).toEqual([]);
  });
});
