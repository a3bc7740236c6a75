// An endpoint or a repository, however its address was copied.

const PLACEHOLDER = /\{[^{}]*\}/;

/** Without scheme, credentials, case, fragment or a final slash: first with its query, then without. */
export function addressesOf(url: string): string[] {
  const [, host = "", path = "", query = ""] =
    /^(?:[\w+]+:\/\/)?(?:[^/?#]*@)?(?:www\.)?([^/?#]*)([^?#]*)(\?[^#]+)?/.exec(url.toLowerCase()) ?? [];
  const bare = host.replace(/\.?(:443|:80)?$/, "") + path.replace(/(\.git)?\/{0,9}$/, "");
  return query ? [bare + query, bare] : [bare];
}

export const bareAddress = (url: string) => addressesOf(url).at(-1) as string;

const IN_REPOSITORY = /^([^/]+\/[^/]+\/[^/]+)(?:\/-)?\/(?:(tree|blob)\/[^/]+(.*)|(?:issues|pulls?|releases)(?:\/.*)?)$/;

/** For a page inside a repository, the repository and the folder that the page shows, if it is not the root. */
export function placeInRepository(address: string): { repository: string; folder?: string } | undefined {
  const [, repository, view, path = ""] = IN_REPOSITORY.exec(address) ?? [];
  return repository ? { repository, folder: path.split("/").at(view === "blob" ? -2 : -1) || undefined } : undefined;
}

/** The last two labels of the host. A template that leaves them open could be anyone's, and so has none. */
export function domainOf(address: string): string | undefined {
  return /(?:^|\.)([\w-]+\.[\w-]+)(?::[^/]*)?$/.exec(address.split("/", 1).join())?.[1];
}

/** Whether filling in the placeholders of `template` can give `address`. No placeholder spans a slash. */
export function fillsTemplate(address: string, template: string): boolean {
  const [segments, patterns] = [address.split("/"), template.split("/")];
  return segments.length === patterns.length && patterns.every((pattern, at) => fills(segments[at] as string, pattern));
}

// A listing wrote the pattern, so it is not made into a regular expression, which it could make slow.
function fills(text: string, pattern: string): boolean {
  const [first = "", ...rest] = pattern.split(PLACEHOLDER);
  const last = rest.pop();
  if (last === undefined) return text === pattern;
  let from = first.length;
  for (const piece of rest) {
    const at = text.indexOf(piece, from + 1);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && text.length - last.length > from;
}

/** What tells a component from others: a package's name without its kind or host, or an endpoint's own domain. */
export function nameIn(id: string): string {
  const host = /^https?:\/\/([^/?#]*)/.exec(id)?.[1];
  return host === undefined ? id.replace(/^\w+:([\w-]+\.[\w.-]+\/)?/, "") : host.replace(/\.[^.]*$/, "");
}
