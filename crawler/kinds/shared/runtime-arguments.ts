import { hasPlaceholder } from "../../../scoring/identity.ts";
import type { Declaration } from "../../../scoring/listing.ts";

/** The words that a client would give its runner, such as uvx or docker, without those that the user must fill in. */
export function runtimeWords({ runtimeArguments = [] }: Declaration): string[] {
  return runtimeArguments
    .filter(({ value }) => !hasPlaceholder(value ?? ""))
    .flatMap(({ name, value }) => [name, value].filter((word) => word !== undefined));
}
