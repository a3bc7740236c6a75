import { expect, test } from "vitest";
import { readCommand } from "../../audit/clients/launch.ts";
import { remoteUse } from "../../audit/clients/use.ts";
import { packageIdentity, remoteIdentity } from "../../scoring/identity.ts";
import { readJsonLines, sharedData } from "../support/shared-data.ts";

const LAUNCHES = {
  npm: ({ identifier, version }) => ["npx", ["-y", `${identifier}@${version}`]],
  pypi: ({ identifier, version }) => ["uvx", [`${identifier}@${version}`]],
  nuget: ({ identifier, version }) => ["dnx", [`${identifier}@${version}`, "--yes"]],
  oci: ({ identifier }) => ["docker", ["run", "-i", "--rm", identifier]],
};

test.runIf(sharedData())("every real listing, configured the usual way, leads back to its own component", () => {
  const servers = readJsonLines(sharedData("registry/servers.jsonl.gz")).map(({ server }) => server);
  const packages = servers
    .flatMap((server) => server.packages ?? [])
    .filter(({ registryType, version }) => registryType === "oci" || (version && registryType in LAUNCHES));
  const missed = packages.filter((listed) => {
    const { id, version } = packageIdentity(listed.registryType, listed.identifier, listed.version);
    const { uses } = readCommand(LAUNCHES[listed.registryType](listed).flat(), {}, ".");
    return !uses.some(
      ({ declaration }) =>
        declaration?.id === id &&
        declaration.version === version?.replace(/^v/, listed.registryType === "oci" ? "v" : ""),
    );
  });
  expect(packages.length).toBeGreaterThan(2000);
  expect(missed.map(({ identifier, version }) => `${identifier} ${version}`)).toEqual([]);

  const urls = servers
    .flatMap((server) => server.remotes ?? [])
    .map(({ url }) => url)
    .filter((url) => !url.includes("{"));
  expect(urls.filter((url) => remoteUse(url).declaration?.id !== remoteIdentity(url).id)).toEqual([]);
});
