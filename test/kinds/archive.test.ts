import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { withZip } from "../../crawler/kinds/shared/archive.ts";
import { attempt } from "../../crawler/net/attempt.ts";
import { scratch } from "../support/scratch.ts";
import { zip } from "../world/zip.ts";

async function extract(bytes) {
  const folder = scratch({ "archive.zip": bytes });
  const result = await attempt(() =>
    withZip(join(folder, "archive.zip"), (archive) => archive.extract(join(folder, "out"))),
  );
  expect(readdirSync(folder).filter((name) => name !== "out")).toEqual(["archive.zip"]);
  return { fault: result.reason?.details.fault, out: join(folder, "out") };
}

test("files and links that stay inside are extracted", async () => {
  const { fault, out } = await extract(
    await zip({
      "bin/run": { linkTo: "../lib/é.js" },
      "lib/é.js": "code",
      large: { stored: Buffer.alloc(17 * 2 ** 20, 1) },
    }),
  );
  expect(fault).toBeUndefined();
  expect(readFileSync(join(out, "large")).equals(Buffer.alloc(17 * 2 ** 20, 1))).toBe(true);
  expect(readFileSync(join(out, "bin/run"), "utf8")).toBe("code");
});

test.each([
  ["escaping-path", { "../outside": "x" }],
  ["escaping-path", { "a/../../outside": "x" }],
  ["escaping-path", { "/outside": "x" }],
  ["link", { out: { linkTo: "/etc" } }],
  ["link", { "a/out": { linkTo: "../../archive.zip" } }],
  ["link", { here: { linkTo: "." }, out: { linkTo: "here/../archive.zip" } }],
  ["link", { up: { linkTo: "." }, "up/file": "written through a link" }],
  ["corrupt", { a: "a file", "a/b": "and a folder" }],
  ["corrupt", { "a/b": "judged", "a/./b": "run" }],
])("%s: %j", async (fault, files) => {
  expect((await extract(await zip(files))).fault).toBe(fault);
});

test("huge expansion is refused before anything is written, and understating it does not help", async () => {
  const bomb = await zip({ zeros: Buffer.alloc(70 * 2 ** 20) });
  const { fault, out } = await extract(bomb);
  expect([fault, existsSync(out)]).toEqual(["expansion", false]);

  bomb.writeUInt32LE(1000, bomb.lastIndexOf("PK\x01\x02", undefined, "latin1") + 24);
  const understated = await extract(bomb);
  expect(understated.fault).toBe("corrupt");
  expect(readdirSync(understated.out)).toEqual([]);
});

test("a damaged zip is extracted or gets a finding, and never throws", async () => {
  const whole = await zip({ "a/b.txt": "text ".repeat(20), c: { linkTo: "a/b.txt" } });
  const damage = fc.tuple(fc.nat(whole.length - 1), fc.nat(255));
  const faults = new Set();
  for (const [at, byte] of await fc.sample(damage, { numRuns: 100 }))
    faults.add((await extract(Buffer.from(whole).fill(byte, at, at + 1))).fault);
  expect(faults).toContain("corrupt");
  expect(faults).toContain(undefined);
});
