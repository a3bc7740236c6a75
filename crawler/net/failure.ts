import type { FailureKind, NetworkFault } from "../../checks/facts/exchange.ts";

/** Why an exchange gave no usable reply. */
export class NetworkFailure extends Error implements NetworkFault {
  readonly kind: FailureKind;
  readonly detail: string;
  /** The address that took the connection, for a failure of the TLS handshake. */
  address?: string;

  constructor(kind: FailureKind, detail = "") {
    super(`${kind} ${detail}`.trim());
    this.name = "NetworkFailure";
    this.kind = kind;
    this.detail = detail;
  }
}

export function failedWith(error: unknown, ...kinds: FailureKind[]): boolean {
  return error instanceof NetworkFailure && kinds.includes(error.kind);
}

export function codeOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException | undefined)?.code ?? "");
}
