// @types/npmcli__config describes neither the definitions nor the credentials.
declare module "@npmcli/config" {
  export default class Config {
    constructor(options: { npmPath: string; argv: string[]; env: NodeJS.ProcessEnv; cwd: string });
    load(): Promise<void>;
    get(key: string): unknown;
    /** The layer that sets it. */
    find(key: string): string | null;
    getCredentialsByURI(uri: string): { token?: string; auth?: string };
  }
}

declare module "@npmcli/config/lib/definitions/index.js" {
  const npm: { definitions: { registry: { default: string } } };
  export default npm;
}
