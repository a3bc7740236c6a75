import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { judgeCapture } from "../checks/capture.ts";
import type { RealServer } from "./corpus.ts";
import { captureOfTools } from "./texts.ts";

export const TOKEN_TOLERANCE = 0.15;
export const QUANTILES = [0.1, 0.25, 0.5, 0.75, 0.9];

function quantilesOf(values: number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return QUANTILES.map((quantile) => sorted[Math.floor(quantile * sorted.length)] ?? 0);
}

/** Over each server's last capture: the quantiles of every share, and of the token estimate's relative error. */
export function measureSpreads(servers: RealServer[]) {
  const shares: Record<string, number[]> = {};
  const tokenErrors: number[] = [];
  for (const tools of servers.map(({ captures }) => captures.at(-1))) {
    for (const [signal, { details }] of Object.entries(judgeCapture(captureOfTools(tools)).findings)) {
      if ("tokens" in details) {
        const exact = countTokens(JSON.stringify(tools), { disallowedSpecial: new Set() });
        tokenErrors.push(Math.abs(details.tokens / exact - 1));
      } else if ("passed" in details && details.total > 0) {
        shares[signal] ??= [];
        shares[signal].push(details.passed / details.total);
      }
    }
  }
  return {
    shares: Object.fromEntries(Object.entries(shares).map(([signal, values]) => [signal, quantilesOf(values)])),
    medianTokenError: quantilesOf(tokenErrors)[QUANTILES.indexOf(0.5)],
  };
}
