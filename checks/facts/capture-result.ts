import { z } from "zod";
import { Capture } from "../../scoring/capture.ts";
import { Day } from "../../scoring/days.ts";
import { Unverified } from "../../scoring/findings/index.ts";

export const CaptureResult = z.union([z.strictObject({ served: Capture }), z.strictObject({ reason: Unverified })]);
export type CaptureResult = z.infer<typeof CaptureResult>;

/** The earlier release that a package's stability is measured against. */
export const Baseline = z.strictObject({
  firstPublished: Day,
  /** Absent for a sole release. */
  earlier: z.strictObject({ version: z.string(), capture: CaptureResult }).optional(),
});

export type Baseline = z.infer<typeof Baseline>;
