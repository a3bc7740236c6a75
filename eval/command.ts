import { InputError } from "../scoring/input-error.ts";
import { type Inputs, readInputs } from "./inputs.ts";

/** Runs a command on the corpus in the folder that its argument names. Bad input exits with 2. */
export function withCorpus(usage: string, run: (inputs: Inputs, folder: string) => void): void {
  try {
    const folder = process.argv[2];
    if (!folder) throw new InputError(`usage: ${usage} DIR, where DIR holds the corpus of real tool lists`);
    run(readInputs(folder), folder);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(error.message);
    process.exitCode = 2;
  }
}
