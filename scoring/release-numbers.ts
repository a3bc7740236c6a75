/** What SemVer, PEP 440, NuGet and release tags such as `server-v1.2.0` have in common. */
interface Version {
  numbers: number[];
  /** A pre-release or post-release label, spelled one way. */
  label: string;
  isPreRelease: boolean;
}

const VERSION = /^(?:[^\d]*|.*[-_/@]v)(?:\d+!)?(?<numbers>\d+(?:\.\d+)+)(?<suffix>[^+]*)/;
const POST_RELEASE = /^[._-]?(post|rev|r)[._-]?\d*$/;
// An image tag often names what it is built on. That is the same release.
const VARIANT = /-(alpine|slim|distroless|debian|ubuntu|bookworm|trixie|ubi|amd64|arm64)\b.*|-alpine\d.*/;
const SPELLINGS: Record<string, string> = { alpha: "a", beta: "b", c: "rc", pre: "rc", preview: "rc" };

function parseVersion(text: string): Version | undefined {
  const parts = VERSION.exec(text.slice(0, 256).trim().toLowerCase())?.groups;
  if (!parts?.numbers) return undefined;
  const suffix = (parts.suffix ?? "").replace(VARIANT, "");
  const words = suffix.match(/[a-z]+|\d+/g) ?? [];
  return {
    numbers: parts.numbers.split(".").map(Number),
    label: words.map((word) => (Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : word)).join("."),
    isPreRelease: suffix !== "" && !POST_RELEASE.test(suffix),
  };
}

function compareNumbers(a: number[], b: number[]): number {
  for (let place = 0; place < Math.max(a.length, b.length); place++) {
    const difference = (a[place] ?? 0) - (b[place] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** False for a digest, or a tag such as `latest`. */
export const isVersionNumber = (text: string) => parseVersion(text) !== undefined;

export const isPreRelease = (text: string) => parseVersion(text)?.isPreRelease ?? false;

/** Orders release lines, lowest first. Pre-releases of one version tie, and so does whatever is not a version. */
export function compareReleases(a: string, b: string): number {
  const [first, second] = [parseVersion(a), parseVersion(b)];
  if (!first || !second) return 0;
  return compareNumbers(first.numbers, second.numbers) || Number(second.isPreRelease) - Number(first.isPreRelease);
}

/** Whether two spellings, such as `v1.2.0-beta.1` and `1.2b1`, name one version. */
export function isSameVersion(a: string, b: string): boolean {
  const [first, second] = [parseVersion(a), parseVersion(b)];
  if (!first || !second) return a === b;
  return compareNumbers(first.numbers, second.numbers) === 0 && first.label === second.label;
}

/** A new major version, or a new minor one under 1.0. So does leaving a pre-release, which promised nothing. */
export function announcesBreak(earlier: string, later: string): boolean {
  const [from, to] = [parseVersion(earlier), parseVersion(later)];
  if (!from || !to) return false;
  if (from.isPreRelease && !to.isPreRelease) return true;
  const significant = from.numbers[0] === 0 ? 2 : 1;
  return compareNumbers(from.numbers.slice(0, significant), to.numbers.slice(0, significant)) < 0;
}
