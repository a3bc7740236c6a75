import { link } from "./links.ts";

/** Without a repository, the first three lead to the site's own explanation, and there are no others. */
export function repositoryLinks(repository: string | undefined) {
  const disputes = repository ? `${repository}/blob/HEAD/docs/disputes.md` : link("owners/#dispute-a-finding");
  const inData = (view: string, file: string | undefined) =>
    repository && file && `${repository}/${view}/HEAD/data/${file}`;
  return {
    claim: repository ? `${repository}/blob/HEAD/docs/claims.md` : link("owners/#claim-your-server"),
    disputes,
    dispute(serverName?: string): string {
      const query = new URLSearchParams({ template: "dispute.yml", ...(serverName && { server: serverName }) });
      return repository ? `${repository}/issues/new?${query}` : disputes;
    },
    evidence: (file: string | undefined) => inData("commits", file),
    /** A capture lies beside its evidence file. */
    capture: (file: string | undefined, view: "commits" | "blob") => inData(view, file?.replace(/yaml$/, "json")),
  };
}
