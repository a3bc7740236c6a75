import { createServer } from "node:http";
import { afterAll, expect, test } from "vitest";
import { openDirectory } from "../../crawler/store/directory.ts";
import { settingsOf } from "../../site/lib/settings.ts";
import { writeData } from "../../site/pipeline/write-data.ts";
import { cli } from "../support/cli.ts";
import { rubric } from "../support/rubric.ts";
import { scratch } from "../support/scratch.ts";
import { poisonedTool } from "../world/definitions.ts";
import { listen } from "../world/endpoints.ts";
import { component, configuration, npx, TODAY, verdicts, writeDirectory } from "./fixtures.ts";

const data = writeDirectory(
  scratch(),
  {
    "test.sea/tides": [
      component("https://tides.test/mcp"),
      component("npm:tides", { served: { tools: [poisonedTool()] } }),
    ],
    "test.sea/removed": [component("npm:removed"), component("npm:kept")],
    "test.sea/successor": [component("npm:kept")],
  },
  { deleted: ["test.sea/removed"] },
);
const files = new Map();
await writeData(
  openDirectory(data, rubric),
  [rubric],
  settingsOf({}),
  { write: (path, content) => files.set(`/sub/${path}`, content), handOver() {} },
  () => {},
);

const requests = [];
const server = createServer(({ url, method, rawHeaders }, response) => {
  requests.push([method, url, ...rawHeaders].join(" "));
  response.writeHead(files.has(url) ? 200 : 404).end(files.get(url));
});
const origin = `http://127.0.0.1:${await listen(server)}`;
afterAll(() => server.close());

const servers = {
  remote: { url: "https://tides.test/mcp" },
  local: npx("tides"),
  private: { url: "https://wiki.corp.test/mcp?key=opensesame" },
};
const audit = (args, more = {}) =>
  cli(["audit", "mcp.json", "--json", "--now", TODAY, ...args], {
    cwd: scratch({ "mcp.json": configuration(servers), ...more }),
  });

test("a published site gives what its data folder does, and learns nothing of a private server", async () => {
  const [published, local] = await Promise.all([audit(["--site", `${origin}/sub/`]), audit(["--data", data])]);
  expect(verdicts(JSON.parse(published.stdout))).toEqual({
    remote: "",
    local: "warning.flagged-text",
    private: "not-scored",
  });
  expect(JSON.parse(published.stdout)).toEqual(JSON.parse(local.stdout));
  for (const request of requests)
    expect(request).toMatch(/^GET \/sub\/(api\/components\/\w\w\.json|servers\/test\.sea--\w+\/report\.json) /);
  expect(requests.join()).not.toMatch(/corp|opensesame/);
});

test("a package whose listing is deleted fails, unless another listing names it", async () => {
  const more = { "mcp.json": configuration({ removed: npx("removed"), kept: npx("kept") }) };
  const { stdout } = await audit(["--site", `${origin}/sub/`], more);
  expect(verdicts(JSON.parse(stdout))).toEqual({ removed: "delisted", kept: "" });
});

test("a site that cannot be read is an error, and not a directory that lacks every server", async () => {
  const { exitCode, stderr } = await audit(["--site", `${origin}/elsewhere`]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("not the root of an mcp-trust site")]);
});

test("a lock is never passed over because a site cannot check it", async () => {
  const { exitCode, stderr } = await audit(["--site", `${origin}/sub`], {
    "mcp-trust.lock": '{ "lockVersion": 1, "servers": [] }',
  });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("use --data or --live")]);
});
