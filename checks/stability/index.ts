export { chooseBaseline } from "../facts/baseline.ts";
export { diffCaptures, isSameCapture } from "./diff.ts";
export { releaseStability } from "./release.ts";
export { remoteStability } from "./remote.ts";
