import { defineConfig } from "vitest/config";

const loopbackOnly = new URL("test/support/loopback-only.js", import.meta.url);

const PROXY_VARIABLES = ["http_proxy", "https_proxy", "no_proxy"].flatMap((name) => [name, name.toUpperCase()]);

const shared = {
  setupFiles: ["test/support/setup.ts"],
  // Child processes, such as the CLI under test, get the same guard. A proxy on loopback would lead around it.
  env: {
    NODE_OPTIONS: `--import=${loopbackOnly.href}`,
    ...Object.fromEntries(PROXY_VARIABLES.map((name) => [name, ""])),
  },
  // Generous, because tests start real servers and sandboxes; none of them measures time.
  testTimeout: 120_000,
  hookTimeout: 300_000,
};

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { ...shared, name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/{browser,install}/**"] } },
      // npm must reach its registry here, so these tests guard the programs that they start, one by one.
      { test: { name: "install", include: ["test/install/**/*.test.ts"], testTimeout: 600_000, hookTimeout: 600_000 } },
      { test: { ...shared, name: "browser", include: ["test/browser/**/*.test.ts"] } },
    ],
  },
});
