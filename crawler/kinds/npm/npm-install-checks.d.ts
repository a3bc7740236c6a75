// It has no published types.
declare module "npm-install-checks" {
  /** Throws if the package is not for this machine. */
  export function checkPlatform(manifest: { os?: string[]; cpu?: string[] }): void;
}
