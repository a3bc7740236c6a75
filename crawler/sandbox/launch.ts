import type { Unverified } from "../../scoring/findings/index.ts";
import type { Unstartable } from "../../scoring/findings/notes.ts";
import type { EntryPoint } from "../../scoring/launch.ts";
import type { Input } from "../../scoring/listing.ts";

/** A file or folder of this machine, shown read-only at a path inside the sandbox. */
export interface Mount {
  host: string;
  inside: string;
}

/** How to start an installed package. The listing's arguments and variables are added later. */
export interface Launch {
  /** An unpacked image to use as the root, in place of the minimal one. */
  root?: string;
  mounts: Mount[];
  command: string[];
  /** What a client must tell its runner to start, to get the same. */
  entry?: EntryPoint;
  /** Set when a user's runner would not get as far as `command`. */
  unstartable?: Unstartable;
  /** Follow the command when the listing gives no arguments, as an image's Cmd follows its Entrypoint. */
  arguments?: string[];
  /** Set over the sandbox's own HOME, PATH and the like. */
  environment: Record<string, string>;
  /** Required variables that the package itself declares. They get placeholders, as the listing's do. */
  required?: Input[];
  workingDirectory?: string;
  /** Something that we withheld, such as its install scripts. If it will not start, this is reported instead. */
  handicap?: Unverified;
}
