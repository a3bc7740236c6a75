/** How long work reports on itself. */
export interface Progress {
  /** The state of the current step. Each replaces the last. */
  update(status: string): void;
  /** Something that the operator should read. */
  note(message: string): void;
}
