import dns from "node:dns";
import http from "node:http";
import net from "node:net";
import * as fc from "fast-check";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { Config } from "../../crawler/config.ts";
import { inRanges, isPublicAddress } from "../../crawler/net/address-guard.ts";
import { createNetwork } from "../../crawler/net/network.ts";
import { createRouter } from "../../crawler/net/route.ts";
import { hostOf } from "../../scoring/identity.ts";
import { listen } from "../world/endpoints.ts";

afterEach(() => vi.restoreAllMocks());

const resolving = (...addresses) =>
  vi
    .spyOn(dns.promises, "lookup")
    .mockResolvedValue(addresses.map((address) => ({ address, family: net.isIP(address) })));

describe("which addresses are public", () => {
  test.each(
    `127.0.0.1 127.1 2130706433 0x7f000001 0177.0.0.1 0 0.0.0.0 １２７。０。０。１ 10.1.2.3 172.31.255.255 192.168.0.1
     169.254.169.254 100.100.100.200 168.63.129.16 192.0.0.170 198.18.0.1 224.0.0.1 255.255.255.255 [::] [::1]
     [::ffff:127.0.0.1] [::ffff:a9fe:a9fe] [::127.0.0.1] [::ffff:0:10.0.0.1] [64:ff9b::10.0.0.1] [64:ff9b:1::1]
     [2002:7f00:1::] [2001::1] [fd00:ec2::254] [fe80::1] [fec0::1] [ff02::1] [2001:db8::1]`.split(/\s+/),
  )("%s is not", (spelling) => {
    const host = hostOf(new URL(`http://${spelling}/`));
    expect(net.isIP(host)).toBeGreaterThan(0);
    expect(isPublicAddress(host)).toBe(false);
  });

  test.each(["8.8.8.8", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"])("%s is", (address) => {
    expect(isPublicAddress(address)).toBe(true);
  });

  test("wrapping an address in IPv6 never changes the answer", async () => {
    await fc.assert(
      fc.property(fc.ipV4(), fc.constantFrom("::ffff:", "64:ff9b::"), (address, prefix) => {
        expect(isPublicAddress(prefix + address)).toBe(isPublicAddress(address));
      }),
    );
  });

  test("allowed ranges match only their own addresses", () => {
    const allowed = inRanges(["10.1.0.0/16", "fd00::/8"]);
    const addresses = ["10.1.2.3", "::ffff:10.1.2.3", "fd12::1", "10.2.0.1", "::1", "nonsense"];
    expect(addresses.filter(allowed)).toEqual(addresses.slice(0, 3));
  });
});

// A router only decides; nothing here opens a socket.
describe("routes", () => {
  const route = (url, config = {}, trusted = false) =>
    createRouter(Config.parse(config))(new URL(url), trusted).then(
      ({ addresses, port }) => addresses.map(({ address }) => `${address}:${port}`).join(),
      ({ kind }) => kind,
    );
  const off = { services: { others: "off" }, network: { allowPrivate: ["127.0.0.0/8"] } };

  test("a name keeps only its public addresses", async () => {
    resolving("10.0.0.1", "8.8.8.8");
    expect(await route("https://mixed.example")).toBe("8.8.8.8:443");
    resolving("10.0.0.1");
    expect(await route("https://inner.example")).toBe("private-address");
    expect(await route("https://inner.example", {}, true)).toBe("10.0.0.1:443");
  });

  test("with endpoints off, an ordinary name is not even looked up", async () => {
    const lookup = resolving("127.0.0.1");
    for (const host of ["real.example", "a.test.example", "notlocalhost", "latest"]) {
      expect(await route(`https://${host}`, off)).toBe("off");
    }
    expect(lookup).not.toHaveBeenCalled();
    expect(await route("http://a.localhost:81", off)).toBe("127.0.0.1:81");
    expect(await route("https://real.example", off, true)).toBe("127.0.0.1:443");
  });

  test("with endpoints off, nothing leads to a public address", async () => {
    resolving("8.8.8.8");
    const mapped = { ...off, network: { connectTo: { "mapped.example": "8.8.8.8" } } };
    const routes = [
      route("https://a.test", off),
      route("https://8.8.8.8", off),
      route("https://mapped.example", mapped),
    ];
    expect(await Promise.all(routes)).toEqual(["off", "off", "off"]);
  });

  test("the most specific mapping wins, and still has to pass the guard", async () => {
    const connectTo = { "*.test": "127.0.0.1", "*.test:443": "127.0.0.1:8443", "b.test": "127.0.0.2:9" };
    const network = { connectTo, allowPrivate: ["127.0.0.0/8"] };
    const routes = ["http://x.a.test", "https://a.test", "https://b.test"].map((url) => route(url, { network }));
    expect(await Promise.all(routes)).toEqual(["127.0.0.1:80", "127.0.0.1:8443", "127.0.0.2:9"]);
    expect(await route("https://a.test", { network: { connectTo } })).toBe("private-address");
  });

  test.each([
    { allowPrivate: ["10.0.0.0"] },
    { allowPrivate: ["10.0.0.0/33"] },
    { connectTo: { "a.test": "b.test" } },
    { connectTo: { "a.test": "127.0.0.1:70000" } },
    { connectTo: { "https://a.test": "127.0.0.1" } },
  ])("the setting %j is refused", (network) => {
    expect(Config.safeParse({ network }).success).toBe(false);
  });
});

describe("at connect time", async () => {
  let connections = 0;
  const inner = http.createServer((_, response) => response.end("secret")).on("connection", () => connections++);
  const port = await listen(inner);
  const outer = http.createServer((_, response) =>
    response.writeHead(302, { location: `http://127.0.0.1:${port}` }).end(),
  );
  const baseUrl = `http://127.0.0.1:${await listen(outer)}`;
  const network = createNetwork(Config.parse({}));
  afterAll(() => Promise.all([network.close(), inner.close(), outer.close()]));
  const refused = { status: "unknown", reason: { id: "unverified.private-address", details: {} } };

  test.each(["127.0.0.1", "localhost", "LOCALHOST.", "0x7f.1", "2130706433", "[::ffff:7f00:1]", "x@127.0.0.1"])(
    "a listed URL at %s gets no connection",
    async (host) => {
      expect(await network.listed.request(`http://${host}:${port}/`)).toEqual(refused);
      expect(connections).toBe(0);
    },
  );

  test("a service may be private, but the places that it points to may not", async () => {
    const service = network.service("pypi", { baseUrl });
    expect((await service.request("/", { followRedirects: false })).value.status).toBe(302);
    expect(await service.request("/")).toEqual(refused);
    // The service's open connection is not lent to a stranger's URL.
    expect(await network.listed.request(baseUrl)).toEqual(refused);
    expect(connections).toBe(0);
  });

  test("the socket uses the addresses that were checked, and looks nothing up again", async () => {
    const lookup = resolving("127.0.0.1");
    const second = vi.spyOn(dns, "lookup");
    const allowing = createNetwork(Config.parse({ network: { allowPrivate: ["127.0.0.1/32"] } }));
    expect(String((await allowing.listed.request(`http://rebinding.test:${port}`)).value.body)).toBe("secret");
    expect([lookup.mock.calls.length, second.mock.calls.length]).toEqual([1, 0]);
    await allowing.close();
  });
});
