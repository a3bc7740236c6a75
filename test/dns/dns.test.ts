import packet from "dns-packet";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Config } from "../../crawler/config.ts";
import { createNetwork } from "../../crawler/net/network.ts";
import { txtRecords } from "../../crawler/services/dns.ts";
import { dnssecFinding } from "../support/judged.ts";
import { hasPrograms } from "../support/programs.ts";
import { scratch } from "../support/scratch.ts";
import { serveDns, startDns } from "../world/dns.ts";
import { startSignedZones } from "./signed-zones.ts";

function contextFor(dns) {
  const config = Config.parse({ services: { dns, others: "off" }, network: { retries: 0 } });
  const network = createNetwork(config);
  onTestFinished(() => network.close());
  return { config, network, today: "2027-01-02" };
}

async function standIn(start = startDns()) {
  const dns = await start;
  onTestFinished(dns.close);
  return { dns, context: contextFor(dns.url) };
}

describe.runIf(hasPrograms("knotd", "keymgr", "unbound"))("against Knot and Unbound", () => {
  let resolver;
  beforeAll(async () => {
    resolver = await startSignedZones(scratch(), {
      signed: [
        "mcp A 127.0.0.1",
        "six AAAA ::1",
        "alias CNAME mcp",
        "hosted CNAME mcp.unsigned.test.",
        '_mcp-trust.mcp TXT "first " "half"',
        '_mcp-trust.mcp TXT "second"',
      ],
      unsigned: ["mcp A 127.0.0.1", "alias CNAME mcp.signed.test."],
      broken: ["mcp A 127.0.0.1", '_mcp-trust.mcp TXT "forged"'],
    });
  });
  afterAll(() => resolver.close());

  test.each([
    ["mcp.signed.test", "dnssec.validated"],
    ["MCP.Signed.test.", "dnssec.validated"],
    ["six.signed.test", "dnssec.validated"],
    ["alias.signed.test", "dnssec.validated"],
    ["hosted.signed.test", "dnssec.unsigned"],
    ["mcp.unsigned.test", "dnssec.unsigned"],
    ["alias.unsigned.test", "dnssec.unsigned"],
    ["mcp.broken.test", "dnssec.broken"],
    ["mcp.lame.test", "unverified.service-failed"],
    ["missing.signed.test", "unverified.name-not-public"],
  ])("%s is %s", async (host, id) => {
    expect((await dnssecFinding(host, contextFor(resolver.url))).id).toBe(id);
  });

  test("TXT records are joined, and told apart from a missing name and a forged answer", async () => {
    const txt = (name) => txtRecords(name, contextFor(resolver.url));
    expect((await txt("_mcp-trust.mcp.signed.test")).value.sort()).toEqual(["first half", "second"]);
    expect(await txt("mcp.signed.test")).toEqual({ status: "found", value: [] });
    expect(await txt("_mcp-trust.six.signed.test")).toEqual({ status: "gone" });
    expect((await txt("_mcp-trust.mcp.broken.test")).status).toBe("unknown");
  });
});

test.each(["validated", "unsigned", "broken"])("the stand-in resolver can play a %s zone", async (dnssec) => {
  const { dns, context } = await standIn();
  dns.names.set("mcp.example.test", { dnssec });
  expect((await dnssecFinding("mcp.example.test", context)).id).toBe(`dnssec.${dnssec}`);
});

test("a host is looked up once in a run, and an address never", async () => {
  const { dns, context } = await standIn();
  const hosts = ["a.test", "A.test.", "a.test", "127.0.0.1", "[::1]"];
  const found = await Promise.all(hosts.map((host) => dnssecFinding(host, context)));
  expect(found.map(({ id }) => id)).toEqual(hosts.map(() => "dnssec.unsigned"));
  expect(dns.questions).toEqual([{ name: "a.test", type: "A" }]);
});

test.each(["servfail", 500, 404, 403])("a resolver that answers %s blames no zone", async (trouble) => {
  const { dns, context } = await standIn();
  dns.trouble = trouble;
  expect((await dnssecFinding("a.test", context)).id).toBe("unverified.service-failed");
  expect((await txtRecords("a.test", context)).status).toBe("unknown");
});

test("a resolver that is off is not asked", async () => {
  expect((await dnssecFinding("a.test", contextFor("off"))).id).toBe("unverified.service-off");
});

const replyTo = (bytes, fields) => packet.encode({ ...packet.decode(bytes), type: "response", ...fields });

test("a failure that passes is not a broken zone", async () => {
  let asked = 0;
  const { context } = await standIn(
    serveDns((bytes) => replyTo(bytes, { flags: asked++ ? packet.AUTHENTIC_DATA : 2 })),
  );
  expect((await dnssecFinding("a.test", context)).id).toBe("dnssec.validated");
});

test.each([
  [7, "dnssec.broken"],
  [22, "unverified.service-failed"],
])("a repeated failure with extended error %i is %s", async (cause, id) => {
  const additionals = [{ type: "OPT", name: ".", options: [{ code: 15, data: Buffer.from([0, cause]) }] }];
  const answer = (bytes) => replyTo(bytes, packet.decode(bytes).flag_cd ? { flags: 0 } : { flags: 2, additionals });
  const { context } = await standIn(serveDns(answer));
  expect((await dnssecFinding("a.test", context)).id).toBe(id);
});

test("an answer about another name, or one that is not DNS, passes nothing", async () => {
  let reply;
  const { context } = await standIn(serveDns(() => reply));
  const other = { type: "response", flags: packet.AUTHENTIC_DATA, questions: [{ name: "other.test", type: "A" }] };
  const whole = packet.encode({ ...other, questions: [{ name: "host-1.test", type: "A" }] });
  const junk = [whole.subarray(0, -3), Buffer.alloc(0), Buffer.from("<html>Sign in</html>"), Buffer.alloc(70_000)];
  for (const [index, bytes] of [packet.encode(other), ...junk].entries()) {
    reply = bytes;
    expect((await dnssecFinding(`host-${index}.test`, context)).id).toBe("unverified.service-failed");
  }
});
