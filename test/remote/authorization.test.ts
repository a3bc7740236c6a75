import { describe, expect, test } from "vitest";
import { issuerFault, issuersIn, Metadata, resourceMetadataUrls } from "../../checks/facts/oauth-metadata.ts";
import { finding } from "../../scoring/findings/index.ts";
import { observeWhole } from "../support/judged.ts";
import { readJsonLines, sharedData } from "../support/shared-data.ts";
import { flawless, realistic } from "../world/definitions.ts";
import { issuerMetadata } from "../world/endpoints.ts";
import { inRun, probe, scored, serve, targetOf, world } from "./harness.ts";

const ROOT = "/.well-known/oauth-protected-resource";
const SUFFIXED = `${ROOT}/mcp`;
const ISSUER = "/.well-known/oauth-authorization-server";
const status = (code) => (_, response) => response.writeHead(code).end();

/** An endpoint that gives a bare 401, with the files that `arrange` makes from valid documents. */
function withFiles(arrange, options = { auth: "key" }) {
  const endpoint = serve(options);
  const resource = { resource: endpoint.url, authorization_servers: [endpoint.origin] };
  endpoint.host.files = arrange(resource, issuerMetadata(endpoint.origin), endpoint.origin);
  return endpoint;
}
const changed = (inResource, inIssuer) => (resource, issuer) => ({
  [SUFFIXED]: { ...resource, ...inResource },
  [ISSUER]: { ...issuer, ...inIssuer },
});
const verdict = async (endpoint, options) => {
  const { id, details } = (await probe(endpoint, options)).findings["endpoint.authorization"];
  return details.fault ?? id;
};

describe("discovery", () => {
  test("an OAuth endpoint that was never seen before scores 28", async () => {
    const report = await scored(serve({ auth: "oauth" }));
    expect(report).toMatchObject({ score: 28, access: "oauth" });
    expect(report.categories.find(({ id }) => id === "endpoint-security").score).toBe(94);
    expect(report.categories.filter(({ signals }) => signals.every((s) => s.status === "unverified"))).toHaveLength(5);
  });

  const atPath = (place) => (resource, _, origin) => ({
    [SUFFIXED]: { ...resource, authorization_servers: [`${origin}/tenant`] },
    [place]: issuerMetadata(`${origin}/tenant`),
  });
  test.each([
    ["only at the suffixed place", changed()],
    [
      "at the root, past a 403",
      (resource, issuer) => ({ [SUFFIXED]: status(403), [ROOT]: resource, [ISSUER]: issuer }),
    ],
    [
      "at the root, past a catch-all page",
      (resource, issuer) => ({ [SUFFIXED]: "<p>", [ROOT]: resource, [ISSUER]: issuer }),
    ],
    [
      "for the whole origin",
      (resource, issuer, origin) => ({ [ROOT]: { ...resource, resource: origin }, [ISSUER]: issuer }),
    ],
    [
      "with a slash after the issuer",
      (resource, issuer, origin) => changed({}, { issuer: `${origin}/` })(resource, issuer),
    ],
    ["for an issuer with a path", atPath(`${ISSUER}/tenant`)],
    ["as OpenID, inserted", atPath("/.well-known/openid-configuration/tenant")],
    ["as OpenID, appended", atPath("/tenant/.well-known/openid-configuration")],
  ])("metadata is found %s", async (_, arrange) => {
    expect(await verdict(withFiles(arrange))).toBe("authorization.oauth");
  });

  test("the challenge's URL is used, among other challenges", async () => {
    const intercept = ({ headers }, response) => {
      const challenges = ['Basic realm="x"', `Bearer realm="y", resource_metadata="https://${headers.host}/elsewhere"`];
      return response.writeHead(401, { "www-authenticate": challenges }).end();
    };
    expect(
      await verdict(withFiles((resource, issuer) => ({ "/elsewhere": resource, [ISSUER]: issuer }), { intercept })),
    ).toBe("authorization.oauth");
  });

  test.each([
    ["no-metadata", (_, issuer) => ({ [ISSUER]: issuer })],
    ["other-resource", changed({ resource: "https://other.test/mcp" })],
    ["other-resource", (resource, issuer, origin) => changed({ resource: `${origin}/mc` })(resource, issuer)],
    ["no-issuer", changed({ authorization_servers: [] })],
    ["insecure", changed({ authorization_servers: ["http://issuer.test"] })],
    ["no-issuer-metadata", (resource) => ({ [SUFFIXED]: resource })],
    ["other-issuer", changed({}, { issuer: "https://other.test" })],
    ["no-endpoints", changed({}, { token_endpoint: undefined })],
    ["insecure", changed({}, { token_endpoint: "http://issuer.test/token" })],
    ["no-pkce", changed({}, { code_challenge_methods_supported: ["plain"] })],
    ["no-pkce", changed({}, { code_challenge_methods_supported: undefined })],
    ["unverified.metadata-unread", () => ({ [SUFFIXED]: status(503) })],
    ["unverified.metadata-unread", (resource) => ({ [SUFFIXED]: resource, [ISSUER]: status(429) })],
  ])("%s", async (expected, arrange) => {
    expect(await verdict(withFiles(arrange))).toBe(expected);
  });

  test("an issuer at a private address is not contacted, directly or through a redirect", async () => {
    const inner = serve();
    const redirect = (_, response) => response.writeHead(302, { location: inner.url }).end();
    for (const arrange of [changed({ authorization_servers: [inner.origin] }), () => ({ [SUFFIXED]: redirect })]) {
      const options = { typed: true, network: { allowPrivate: [] }, services: { endpoints: "default" } };
      expect(await verdict(withFiles(arrange), options)).toBe("unverified.private-address");
    }
    expect(inner.host.requests).toEqual([]);
  });

  test("an issuer that many endpoints share is asked once in a run", async () => {
    const issuer = world.host("issuer.test", { files: { [ISSUER]: issuerMetadata("https://issuer.test") } });
    const endpoints = [1, 2, 3].map(() => withFiles(changed({ authorization_servers: ["https://issuer.test"] })));
    const seen = await inRun({}, (context) =>
      Promise.all(endpoints.map(({ url }) => observeWhole(targetOf(url), context))),
    );
    expect([seen.map(({ access }) => access), issuer.requests.length]).toEqual([["oauth", "oauth", "oauth"], 1]);
  });

  test.runIf(sharedData())("the recorded documents of real servers are accepted", () => {
    const recorded = readJsonLines(sharedData("replies/oauth/metadata.jsonl"));
    const resources = recorded.filter(({ body }) => body?.resource);
    expect(resources).toHaveLength(5);
    for (const { url, body } of resources) {
      const endpoint = new URL("/mcp", url);
      expect(resourceMetadataUrls(endpoint, "").map(String)).toContain(url);
      expect(issuersIn(Metadata.parse(body), endpoint)).toEqual([new URL(body.authorization_servers[0])]);
    }
    const { body } = recorded.find((reply) => reply.body?.issuer);
    const challenge = recorded.find((reply) => reply.status === 401);
    const endpoint = new URL(challenge.url);
    expect(issuerFault(Metadata.parse(body), new URL(body.issuer), endpoint)).toBeUndefined();
    expect(resourceMetadataUrls(endpoint, challenge.headers["www-authenticate"]).map(String)).toEqual([
      endpoint.origin + SUFFIXED,
    ]);
  });
});

describe("a public list", () => {
  const writing = { definitions: realistic().tickets };

  test("is scored and its metadata checked, without a single tool call", async () => {
    const endpoint = withFiles(changed(), writing);
    expect(await probe(endpoint)).toMatchObject({
      access: "open",
      served: writing.definitions,
      ids: { authorization: "authorization.oauth" },
    });
    expect(endpoint.calls).not.toContain("tools/call");
  });

  test("earns half only if every tool is read-only", async () => {
    expect(await verdict(serve())).toBe("authorization.open-read-only");
    expect(await verdict(serve(writing))).toBe("unverified.open-endpoint");
    const misnamed = { definitions: { tools: [{ ...flawless().tools[0], name: "delete_station" }] } };
    expect(await verdict(serve(misnamed))).toBe("unverified.open-endpoint");
  });

  test("with failing well-known paths is held back only if it had metadata before", async () => {
    const endpoint = withFiles(() => ({ [SUFFIXED]: status(500) }), {});
    const previous = { findings: { "endpoint.authorization": finding("authorization.oauth", { issuer: "x" }) } };
    expect(await verdict(endpoint)).toBe("authorization.open-read-only");
    expect(await verdict(endpoint, { previous })).toBe("unverified.metadata-unread");
  });
});

describe("a credential", () => {
  const token = "read-only-0123456789";
  const credential = { Authorization: `Bearer ${token}` };
  const carrying = ({ host }) => host.requests.filter(({ headers }) => headers.authorization);

  test("opens the gated categories, leaves authorization as it was, and goes to the declared URL alone", async () => {
    const endpoint = serve({ auth: "oauth", token, revision: "2025-11-25", host: { plain: "serve" } });
    const seen = await probe(endpoint, { credential });
    expect(seen).toMatchObject({
      access: "oauth",
      served: flawless(),
      ids: { authorization: "authorization.oauth", kind: "transport.spoken" },
    });
    expect(new Set(carrying(endpoint).map(({ secure, path }) => `${secure} ${path}`))).toEqual(new Set(["true /mcp"]));
    expect(endpoint.sessions.size).toBe(0);
  });

  test("that is rejected leaves them unverified, with the reason", async () => {
    const { ids } = await probe(serve({ auth: "oauth", token: "another" }), { credential });
    expect(ids).toMatchObject({
      capture: "unverified.credential-rejected",
      kind: "unverified.credential-rejected",
      authorization: "authorization.oauth",
    });
  });

  test("that is no valid header is not the server's fault", async () => {
    const { ids } = await probe(serve({ auth: "key", token }), { credential: { authorization: "a\nb" } });
    expect(ids.capture).toBe("unverified.our-network");
  });

  test("follows a redirect within the origin", async () => {
    const endpoint = serve({ intercept: (_, response) => response.writeHead(307, { location: "/mcp/" }).end() });
    world.add(`${endpoint.url}/`, { auth: "key", token });
    expect((await probe(endpoint, { credential })).served).toMatchObject(flawless());
  });

  test("goes to the message URL that an HTTP+SSE server names", async () => {
    const endpoint = serve({ auth: "key", token, transport: "sse" });
    expect((await probe(endpoint, { credential, transport: "sse" })).served).toMatchObject(flawless());
  });

  test("goes over plain HTTP only to a typed loopback URL", async () => {
    const endpoint = world.add("http://clear.test/mcp", { auth: "key", token });
    expect((await probe(endpoint, { credential, typed: true })).capture.reason.details).toEqual({
      because: "plain-http",
    });
    expect(carrying({ host: world.host("clear.test") })).toEqual([]);

    const port = world.network().connectTo["*.test:80"].split(":")[1];
    const local = world.add(`http://127.0.0.1:${port}/mcp`, { auth: "key", token });
    expect((await probe(local, { credential })).served).toBeUndefined();
    expect((await probe(local, { credential, typed: true })).served).toMatchObject(flawless());
  });
});
