import { type Finding, finding } from "../../scoring/findings/index.ts";
import { type Checks, check } from "../check.ts";

export const adoption = {
  "supply.adoption": check(["monthlyDownloads"], ({ monthlyDownloads }) => adoptionFinding(monthlyDownloads)),
} satisfies Checks;

/** Stores one significant digit, so that the file rarely changes. It rounds down, so that no point is unearned. */
export function adoptionFinding(monthlyDownloads: number): Finding {
  const whole = Math.max(0, Math.floor(monthlyDownloads));
  const unit = 10 ** (String(whole).length - 1);
  return finding("adoption.measured", { downloads: whole - (whole % unit) });
}
