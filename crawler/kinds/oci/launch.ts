import { posix } from "node:path";
import { parseArgs } from "node:util";
import { because } from "../../../scoring/findings/index.ts";
import { INNER_OPTIONS } from "../../../scoring/kinds/oci.ts";
import { obstructed } from "../../net/attempt.ts";
import type { Launch } from "../../sandbox/launch.ts";
import type { ImageConfig } from "./image.ts";

/** How Docker would start the image, given the listing's runtime arguments. */
export function imageLaunch({ config }: ImageConfig, runtimeWords: string[]): Omit<Launch, "root"> {
  const { values } = parseArgs({ args: runtimeWords, options: INNER_OPTIONS, strict: false });
  const given = (option: keyof typeof INNER_OPTIONS) =>
    [values[option]].flat().filter((value) => typeof value === "string");

  const pairs = [...config.Env, ...given("env")].map((pair) => /^([^=]+)=(.*)$/s.exec(pair)?.slice(1));
  // The sandbox's own home is the one that is writable and holds the decoys.
  const { HOME, ...environment }: Record<string, string> = Object.fromEntries(
    pairs.filter((pair) => pair !== undefined),
  );
  const userPrograms = environment.PATH?.split(":").find((folder) => folder.endsWith("/.local/bin"));
  // Python would otherwise look under that home for what `pip install --user` put in the image's.
  if (userPrograms) environment.PYTHONUSERBASE ??= posix.dirname(userPrograms);

  const override = given("entrypoint").slice(-1);
  const [entrypoint, defaults] = override.length > 0 ? [override, []] : [config.Entrypoint, config.Cmd];
  if (entrypoint.length + defaults.length === 0) throw obstructed(because("unverified.no-entry-point"));
  return {
    mounts: [],
    command: entrypoint,
    arguments: defaults,
    environment,
    workingDirectory: posix.resolve("/", given("workdir").at(-1) ?? config.WorkingDir ?? "/"),
  };
}
