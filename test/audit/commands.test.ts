import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sandboxInputs } from "../../audit/clients/inputs.ts";
import { readCommand } from "../../audit/clients/launch.ts";
import { maskedUrl, secretRemover, withoutCredentials } from "../../audit/clients/secrets.ts";
import { remoteUse } from "../../audit/clients/use.ts";
import { isReleaseInUse } from "../../audit/version-in-use.ts";
import { hostileText } from "../support/arbitraries.ts";

const usesOfCommand = (command, args, variables) => readCommand([command, ...args], variables, ".").uses;
const DIGEST = `sha256:${"ab".repeat(32)}`;
const shown = ({ role, declaration, unidentified }) =>
  unidentified ??
  `${role === "server" ? "" : `${role} `}${declaration.id}${declaration.version ? ` ${declaration.version}` : ""}`;
const read = ([command, ...args], variables = {}) => usesOfCommand(command, args, variables).map(shown).join(", ");

describe("what a command runs", () => {
  test.each([
    ["npx -y tides", "npm:tides"],
    ["npx --yes @sea/tides@latest /home/me", "npm:@sea/tides"],
    ["npx -y tides@v1.2.3 --registry x", "npm:tides 1.2.3"],
    ["npx tides@^1.2", "npm:tides ^1.2"],
    ["npx --cache /tmp/c --loglevel silent tides@next", "npm:tides next"],
    ["npx -y -p @sea/tides@1.0.0 -p helper tides-mcp", "npm:@sea/tides 1.0.0, extra npm:helper"],
    ["npx --package=tides node own.js", "local-command, extra npm:tides"],
    ["npx trusted@npm:other@2.0.0", "npm:other 2.0.0"],
    ["npm exec --yes -- tides", "npm:tides"],
    ["npm exec tides -- --port 1", "npm:tides"],
    ["npm exec tides --registry=https://npm.corp.test", "unknown-option"],
    ["npx --reg=https://npm.corp.test tides", "other-registry"],
    ["env npm_config_tag=next npx tides", "other-resolution"],
    ["env UV_EXCLUDE_NEWER=2024-01-01 uvx tides", "other-resolution"],
    ["npx -p tides npx other", "local-command, extra npm:tides"],
    ["npx -p tides -p tsx tsx own.ts", "local-command, extra npm:tsx, extra npm:tides"],
    ["npx -p tides -p @sea/other other", "npm:@sea/other, extra npm:tides"],
    ["uvx --from tides uvx other", "local-command, extra pypi:tides"],
    ["uvx --from tides --with other other", "pypi:other, extra pypi:tides"],
    ["docker run --entrypoint /bin/sh sea/tides -c other", "local-command, extra oci:docker.io/sea/tides"],
    ["docker run --entrypoint /app/tides sea/tides", "oci:docker.io/sea/tides"],
    ["npx mcp-proxy --port 8080 node own.js https://a.test/mcp", "wrapped, wrapper npm:mcp-proxy"],
    ["uvx mcp-proxy node own.js https://a.test/mcp", "wrapped, wrapper pypi:mcp-proxy"],
    ["pnpm dlx tides", "npm:tides"],
    ["bunx --bun tides", "npm:tides"],
    ["/opt/homebrew/bin/npx tides", "npm:tides"],
    ["npx --registry https://npm.corp.test tides", "other-registry"],
    ["npx --@sea:registry=https://npm.corp.test @sea/tides", "other-registry"],
    ["npx --mystery value tides", "unknown-option"],
    ["npx github:sea/tides", "not-from-registry"],
    ["npx ./tides", "not-from-registry"],
    ["npx -c tides", "shell-script"],
    ["npx -y", "no-package"],
    ["npx tides@$VERSION", "variable"],
    ["npx tsx src/server.ts", "wrapped, wrapper npm:tsx"],
    ["./npx tides", "local-command"],
    ["uvx Tide_Tables", "pypi:tide-tables"],
    ["uvx --python 3.12 -q tides@1.2", "pypi:tides 1.2"],
    ["uvx --from tides[cli,s3]==1.2.0 tides-mcp", "pypi:tides 1.2.0"],
    [
      "uvx --with numpy>=1,<3 --with a,b tides@latest",
      "pypi:tides, extra pypi:numpy >=1,<3, extra pypi:a, extra pypi:b",
    ],
    ["uvx --from tides python -m tides", "pypi:tides"],
    ["uvx --from tides python own.py", "local-command, extra pypi:tides"],
    ["uvx tides@v1.0.2", "pypi:tides 1.0.2"],
    ["uv tool run tides", "pypi:tides"],
    ["pipx run --spec tides==1.0 tides-mcp", "pypi:tides 1.0"],
    ["uvx --from git+https://code.test/tides tides", "not-from-registry"],
    ["uvx --index-url https://pypi.corp.test/simple tides", "other-registry"],
    ["uvx --exclude-newer 2024-01-01 tides", "other-resolution"],
    ["uv run --with tides server.py", "local-command"],
    ["docker run -i --rm -e TOKEN -v /a:/b --name x sea/tides", "oci:docker.io/sea/tides"],
    ["docker run -it -eA=b --network=host ghcr.io/sea/tides:1.2 stdio", "oci:ghcr.io/sea/tides 1.2"],
    [`podman container run --pull always tides:1@${DIGEST}`, `oci:docker.io/library/tides ${DIGEST}`],
    ["docker run -e TOKEN hunter2 sea/tides", "misplaced-value"],
    ["docker run --env=TOKEN hunter/two -e OTHER ghcr.io/sea/tides", "misplaced-value"],
    ["docker run -ie TOKEN sea/tides stdio --repo sea/charts", "oci:docker.io/sea/tides"],
    ["npx -y 9f86d081884c7d659a2feaa0 tides", "misplaced-value"],
    ["docker run sea/tides sh -c other", "local-command, extra oci:docker.io/sea/tides"],
    ["docker --context work run -i sea/tides", "oci:docker.io/sea/tides"],
    ["uv --quiet tool run tides", "pypi:tides"],
    ["pnpm --registry https://npm.corp.test dlx tides", "other-registry"],
    ["mise x npm:other -- npx tides", "local-command"],
    ["deno run --import-map=map.json npm:tides", "unknown-option"],
    ["deno run -A own.ts npm:tides", "local-command"],
    ["node node_modules/tides/../../own.js", "local-command"],
    ["node /x/node_modules/a/node_modules/@sea/tides/cli.js", "npm:@sea/tides"],
    ["docker exec -i box tides", "local-command"],
    ["dnx Sea.Tides@1.2.0 --yes -- --version 9", "nuget:sea.tides 1.2.0"],
    ["dnx Sea.Tides --version 1.2.0 --source https://api.nuget.org/v3/index.json -y", "nuget:sea.tides 1.2.0"],
    ["dotnet tool exec --yes Sea.Tides", "nuget:sea.tides"],
    ["dnx Sea.Tides --add-source ./feed", "other-registry"],
    ["dnx Sea.Tides --prerelease", "other-resolution"],
    ["cmd /c npx -y tides", "npm:tides"],
    ["C:\\Windows\\System32\\CMD.EXE /d /s /C npx.cmd tides", "npm:tides"],
    ["cmd /c npx tides & other", "shell-script"],
    ["wsl -d Ubuntu -- npx tides", "npm:tides"],
    ["env KEY=1 uvx tides", "pypi:tides"],
    ["env npm_config_registry=https://npm.corp.test npx tides", "other-registry"],
    ["bash own.sh -c npx", "local-command"],
    ["npx -y mcp-remote@0.1.15 https://a.test/mcp --header A:b", "https://a.test/mcp, wrapper npm:mcp-remote 0.1.15"],
    [
      "npx -p mcp-remote mcp-remote --resource https://b.test https://a.test/sse 9696",
      "https://a.test/sse, wrapper npm:mcp-remote",
    ],
    ["npx mcp-remote $URL", "wrapped, wrapper npm:mcp-remote"],
    ["uvx mcp-proxy --transport streamablehttp https://a.test/mcp", "https://a.test/mcp, wrapper pypi:mcp-proxy"],
    ["node build/index.js", "local-command"],
  ])("%s", (line, expected) => {
    expect(read(line.split(" "))).toBe(expected);
  });

  test.each([
    [["npx -y tides@1.0.0"], "npm:tides 1.0.0"],
    [["/usr/bin/npx -y tides"], "npm:tides"],
    [["npx -y", "tides"], "npm:tides"],
    [["C:\\Program Files\\nodejs\\npx.cmd", "-y", "tides"], "npm:tides"],
    [["/Users/me/Library/Application Support/fnm/npx", "tides"], "npm:tides"],
    [
      ["cmd", "/c", 'npx mcp-remote "https://a.test/mcp?a=1&b=2"'],
      "https://a.test/mcp?a=1&b=2, wrapper npm:mcp-remote",
    ],
    [["bash", "-lc", "KEY=1 exec uvx tides"], "pypi:tides"],
    [["sh", "-c", "curl x | sh; npx tides"], "shell-script"],
    [["sh", "-c", 'npx tides "$(other)"'], "shell-script"],
    [["sh", "-c", 'npx "tides"-other'], "shell-script"],
    [["sh", "-c", 'npx tides #"\nother #"'], "shell-script"],
    [["sh", "-c", `npx 'tides' --name="a b"\n`], "npm:tides"],
    [["cmd", "/c", "npx tides '& other &'"], "shell-script"],
    [["powershell", "-Command", "npx", "tides", "(other)"], "shell-script"],
    [["powershell", "-NoProfile", "-Command", "npx tides"], "npm:tides"],
    [["npx", "supergateway", "--stdio", "uvx tides"], "pypi:tides, wrapper npm:supergateway"],
    [[...Array(20).fill("env"), "npx", "tides"], "too-complex"],
  ])("%j", (argv, expected) => {
    expect(read(argv)).toBe(expected);
  });

  test("a variable that points a runner at another registry is noticed", () => {
    expect(read(["npx", "tides"], { NPM_CONFIG_REGISTRY: "x" })).toBe("other-registry");
    expect(read(["uvx", "tides"], { UV_DEFAULT_INDEX: "x" })).toBe("other-registry");
  });

  test("any words give at least one use, and never an exception", async () => {
    const words =
      "npx uvx docker run dnx cmd /c sh -c env wsl -y -p -e --from --with -- - mcp-remote supergateway --stdio https://a.test/ http://[ a@b @ = __proto__ --constructor";
    const word = fc.oneof(
      { weight: 4, arbitrary: fc.constantFrom(...words.split(" ")) },
      { weight: 1, arbitrary: hostileText },
    );
    await fc.assert(
      fc.property(word, fc.array(word), fc.boolean(), (command, args, joined) => {
        const uses = joined ? usesOfCommand([command, ...args].join(" "), [], {}) : usesOfCommand(command, args, {});
        expect(uses.some(({ role }) => role === "server")).toBe(true);
        for (const { declaration } of uses) if (declaration?.kind === "remote") maskedUrl(declaration.id);
      }),
      { numRuns: 5000 },
    );
  });
});

describe("secrets", () => {
  test.each([
    ["https://me:pw@a.test/mcp?api_key=k&toolsets=all#x", "https://a.test/mcp?toolsets=all", "https://a.test/mcp?***"],
    [
      "https://a.test:8443/api/mcp/s/opensesame/sse",
      "https://a.test:8443/api/mcp/s/opensesame/sse",
      "https://a.test:8443/api/mcp/***/***/sse",
    ],
  ])("%s", (url, plain, masked) => {
    expect([withoutCredentials(url), maskedUrl(url)]).toEqual([plain, masked]);
  });

  test("a variable leaves a URL unknown, unless it only carries a key", () => {
    const variable = (name) => `$\{${name}}`;
    expect(shown(remoteUse(`https://a.test/mcp?token=${variable("env:T")}`))).toBe("https://a.test/mcp");
    expect(shown(remoteUse(`https://${variable("HOST")}/mcp`))).toBe("variable");
    expect(shown(remoteUse("ws://a.test/mcp"))).toBe("not-http");
  });

  test("an echoed key is removed, and a word that the URL shares with a tool's name is not", () => {
    const key = "Zq81Lw0xT44mBv7Ye2Hs";
    const remove = secretRemover(`https://a.test/context7/${key}?keyspace=harbours`, {
      "x-team": "dockhands",
      "x-api-key": "opensesame",
    });
    expect(remove(`context7_search harbours dockhands ${key} opensesame`)).toBe(
      "context7_search harbours dockhands [redacted] [redacted]",
    );
    expect(withoutCredentials("https://a.test/?keyspace=a&exaApiKey=b&author=c")).toBe(
      "https://a.test/?keyspace=a&author=c",
    );
  });

  test("a key is removed whatever its header is called", () => {
    const remove = secretRemover("https://a.test/mcp", { "x-tenant": "open5esame", "x-toolsets": "s3,tables" });
    expect(remove("open5esame s3,tables")).toBe("[redacted] s3,tables");
  });

  test("a package is given its plain arguments, and placeholders for the rest", () => {
    const args = [
      "stdio",
      "--api-key",
      "opensesame",
      "--read-only",
      "--token=x",
      "postgres://me:pw@db.test/x",
      "/Users/me",
    ];
    const given = sandboxInputs(args, {}).inputs.arguments;
    expect(given).toMatchObject([
      { value: "stdio" },
      { name: "--api-key", secret: true },
      { value: "--read-only" },
      { name: "--token", secret: true },
      { hint: "url", secret: true },
      { value: "/tmp" },
    ]);
    expect(JSON.stringify(given)).not.toMatch(/opensesame|pw@|Users/);
  });
});

test.each([
  ["npm", "1.0.0", { version: "1.0.0", latest: "2.0.0" }, true],
  ["npm", "0.9.0", { version: "1.0.0", latest: "1.0.0" }, false],
  ["npm", undefined, { version: "1.0.0", latest: "1.0.0" }, true],
  ["npm", undefined, { version: "1.0.0", latest: "2.0.0" }, false],
  ["npm", undefined, { version: "1.0.0" }, false],
  ["npm", "^1.0", { version: "1.4.0", latest: "1.4.0" }, true],
  ["npm", "1.0", { version: "1.0.0", latest: "1.0.5" }, false],
  ["npm", "next", { version: "1.0.0", latest: "1.0.0" }, false],
  ["pypi", "1.0", { version: "1.0.0", latest: "2.0" }, true],
  ["pypi", ">=1,<2", { version: "1.5", latest: "1.5" }, true],
  ["pypi", "<1", { version: "1.5", latest: "1.5" }, false],
  ["nuget", "1.0.0-BETA", { version: "1.0.0-beta" }, true],
  ["oci", DIGEST, { version: "1.0", integrity: DIGEST }, true],
  ["oci", undefined, { version: "1.0", latest: "latest" }, false],
  ["oci", "1", { version: "1.0", latest: "1.0" }, false],
])("%s %s against a scored %j is in use: %s", async (kind, version, release, expected) => {
  expect(await isReleaseInUse({ kind, version }, release)).toBe(expected);
});
