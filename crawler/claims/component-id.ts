import { hasPlaceholder, packageIdentity, remoteIdentity } from "../../scoring/identity.ts";
import { PackageKindId } from "../../scoring/listing.ts";

export const isEndpoint = (id: string) => /^https?:\/\//i.test(id);

/** The id of the component that a person means by a URL or by `kind:name`. Undefined if it is neither. */
export function componentIdOf(written: string): string | undefined {
  const text = written.trim();
  if (isEndpoint(text)) return URL.canParse(text) && !hasPlaceholder(text) ? remoteIdentity(text).id : undefined;
  const [, prefix = "", name = ""] = /^(\w+):(\S+)$/.exec(text) ?? [];
  const kind = PackageKindId.safeParse(prefix.toLowerCase()).data;
  // A component keeps its identity across versions.
  return kind && packageIdentity(kind, kind === "mcpb" ? name : name.replace(/(?<=.)@[^/]*$/, "")).id;
}
