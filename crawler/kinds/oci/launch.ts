import { posix } from "node:path";
import { because } from "../../../scoring/findings/index.ts";
import { innerOption } from "../../../scoring/kinds/oci.ts";
import { obstructed } from "../../net/attempt.ts";
import type { Launch } from "../../sandbox/launch.ts";
import type { ImageConfig } from "./image.ts";

/** How Docker would start the image, given the listing's words for it. */
export function imageLaunch({ config }: ImageConfig, runnerWords: string[]): Omit<Launch, "root"> {
  const pairs = config.Env.map((pair) => /^([^=]+)=(.*)$/s.exec(pair)?.slice(1));
  // The sandbox's own home is the one that is writable and holds the decoys.
  const { HOME, ...environment }: Record<string, string> = Object.fromEntries(
    pairs.filter((pair) => pair !== undefined),
  );
  const userPrograms = environment.PATH?.split(":").find((folder) => folder.endsWith("/.local/bin"));
  // Python would otherwise look under that home for what `pip install --user` put in the image's.
  if (userPrograms) environment.PYTHONUSERBASE ??= posix.dirname(userPrograms);

  const override = innerOption(runnerWords, "--entrypoint");
  const [entrypoint, defaults] = override ? [[override], []] : [config.Entrypoint, config.Cmd];
  if (entrypoint.length + defaults.length === 0) throw obstructed(because("unverified.no-entry-point"));
  return {
    mounts: [],
    command: entrypoint,
    arguments: defaults,
    environment,
    workingDirectory: posix.resolve("/", innerOption(runnerWords, "--workdir") ?? config.WorkingDir ?? "/"),
  };
}
