import npm from "@npmcli/config/lib/definitions/index.js";

/** The registry that npm uses when nothing else is configured. */
export const PUBLIC_REGISTRY = npm.definitions.registry.default;
