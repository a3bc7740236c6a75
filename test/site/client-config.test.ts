import { execaSync } from "execa";
import * as fc from "fast-check";
import { parse as parseToml } from "smol-toml";
import { describe, expect, it } from "vitest";
import { finding } from "../../scoring/findings/index.ts";
import { visibleLine } from "../../scoring/visible-text.ts";
import { checkTarget, clientEntry } from "../../site/lib/client-config.ts";
import { CLIENTS, shellWord } from "../../site/lib/client-formats.ts";
import { html } from "../../site/lib/html.ts";
import { hostileText } from "../support/arbitraries.ts";
import { packaged, remote, server } from "./servers.ts";

const listed = (component) => server("test.a/a", [component]).components[0];
const key = [{ name: "API_KEY", required: true, secret: true }, { name: "OPTIONAL" }];
const digest = `sha256:${"a".repeat(64)}`;

describe("client configuration", () => {
  it.each([
    [
      packaged("@a/b.test", { declared: { environment: key } }),
      { command: "npx", args: ["-y", "@a/b.test@1.1.0"], env: { API_KEY: "<API_KEY>" } },
      "npm:@a/b.test@1.1.0",
    ],
    [
      packaged("b.test", {
        kind: "pypi",
        declared: { arguments: [{ name: "--root", required: true }, { name: "--extra" }, { value: "serve" }] },
      }),
      { command: "uvx", args: ["b.test@1.1.0", "--root", "<root>", "serve"] },
      "pypi:b.test@1.1.0",
    ],
    [packaged("B.Test", { kind: "nuget" }), { command: "dnx", args: ["B.Test@1.1.0", "--yes"] }, "nuget:B.Test@1.1.0"],
    [
      packaged("images.test/b", {
        kind: "oci",
        release: { version: "1", integrity: digest },
        declared: { environment: key },
      }),
      {
        command: "docker",
        args: ["run", "-i", "--rm", "-e", "API_KEY", `images.test/b@${digest}`],
        env: { API_KEY: "<API_KEY>" },
      },
      `oci:images.test/b@${digest}`,
    ],
    [packaged("https://bundles.test/b.mcpb", { kind: "mcpb" }), undefined, "mcpb:https://bundles.test/b.mcpb"],
    [
      remote("https://a.test/sse", {
        findings: { "transport.kind": finding("transport.spoken", { transport: "sse" }) },
      }),
      { type: "sse", url: "https://a.test/sse" },
      "https://a.test/sse",
    ],
    [remote("javascript:alert(1)"), undefined, undefined],
  ])("pins the release that was scored (%#)", (component, entry, target) => {
    expect(clientEntry(listed(component))).toEqual(entry);
    expect(checkTarget(listed(component))).toBe(target);
  });

  it.each(["--package=other.test", "github:a/b", "../b", "a b"])("is not offered for a package named %s", (name) => {
    expect(clientEntry(listed(packaged(name)))).toBeUndefined();
  });

  it("leaves out what would make the runner fetch or load something else", () => {
    const environment = ["NODE_OPTIONS", "npm_config_registry"].map((name) => ({ name, value: "x", required: true }));
    const declared = { environment, runtimeArguments: [{ name: "--registry", value: "https://other.test" }] };
    expect(clientEntry(listed(packaged("b.test", { declared })))).toEqual({
      command: "npx",
      args: ["-y", "b.test@1.1.0"],
    });
  });

  it("means the same in every client's format, whatever the listing's text", async () => {
    await fc.assert(
      fc.property(hostileText, (value) => {
        const entry = clientEntry(
          listed(
            packaged("b.test", {
              declared: { arguments: [{ value }], environment: [{ name: "A", value, required: true }] },
            }),
          ),
        );
        expect(JSON.parse(CLIENTS["Claude Code"]("b", entry).text).mcpServers.b).toEqual(entry);
        expect(JSON.parse(CLIENTS["VS Code"]("b", entry).text).servers.b).toEqual({ type: "stdio", ...entry });
        expect(parseToml(CLIENTS.Codex("b", entry).text).mcp_servers.b).toEqual(entry);
      }),
    );
  });
});

describe("hostile text", () => {
  it("stays one word in a real shell", async () => {
    const words = [...(await fc.sample(hostileText, 200)), "$(echo a)", "`echo a`", "a'; echo b; '", "~", "*"];
    const { stdout } = execaSync("sh", ["-c", `printf '<%s>\\n' ${words.map(shellWord).join(" ")}`]);
    expect(stdout.split("\n")).toEqual(words.map((word) => `<${visibleLine(word)}>`));
  });

  it("cannot leave its place in markup", async () => {
    await fc.assert(
      fc.property(hostileText, (text) => {
        expect(String(html`<a title="${text}">${[text, html`<b>${text}</b>`]}</a>`)).toMatch(
          /^<a title="[^<>"']*">[^<>]*<b>[^<>]*<\/b><\/a>$/,
        );
      }),
    );
  });
});
