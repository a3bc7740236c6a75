const MONTH =
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\\.?";
const WEEKDAY = "(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?";
const DAY = "\\d{1,2}(?:st|nd|rd|th)?";
const TIME = "\\d{1,2}:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?(?: ?[AP]M)?(?:Z|[+-]\\d\\d:?\\d\\d)?";
const CALENDAR = [
  "\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?",
  "\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}",
  `${MONTH} ${DAY}(?:,? \\d{4})?`,
  `${DAY} ${MONTH}(?:,? \\d{4})?`,
  `${MONTH},? \\d{4}`,
].join("|");
const DATE = `(?:${WEEKDAY},? )?(?:${CALENDAR})(?:[T ]${TIME})?(?:,? \\(?${WEEKDAY}\\)?)?|${TIME}`;
// Ten digits in a row are an account or a telephone, unless they read as a Unix time of these decades.
const NUMBER = "1[6-9]\\d{8}(?:\\d{3})?|\\d{1,3}(?:[,\u00a0\u202f]\\d{3}){1,4}|\\d{1,9}";
// The noun that follows goes with its counter, because "1 file" becomes "2 files".
const COUNTER = `(?:${NUMBER})(?:\\.\\d{1,6})?[kKMB]?(?<noun> [a-z]{2,30})?`;
// A container's or a commit's short id. A wallet's address is longer.
const STAMP = "(?=\\d{0,11}[a-f])(?=[a-f]{0,11}\\d)[\\da-f]{7,12}";
// Digits in these say where something is sent, so changing one is a change.
const ADDRESS = "[a-z]{2,10}://\\S*|\\+\\d[\\d ().-]{6,20}|\\d{3}-\\d{3}-\\d{4}";

const standingAlone = (pattern: string) =>
  new RegExp(`(?<![\\w@]|\\d\\.)(?:(?<address>${ADDRESS})|(?:${pattern})(?![\\w@]|\\.\\w))`, "g");
const DATES = standingAlone(DATE);
const DATES_AND_COUNTERS = standingAlone(`${DATE}|${STAMP}|${COUNTER}`);

function mask(text: string, pattern: RegExp): string {
  if (!/\d/.test(text)) return text;
  return text.replace(pattern, (...match) => {
    const { address, noun = "" } = match.at(-1) as Record<string, string | undefined>;
    return address ?? `\0${noun.replace(/(?:ies|es|[sey])$/, "")}`;
  });
}

/** The same for two texts that differ only in their dates and times. */
export const withoutDates = (text: string) => mask(text, DATES);

/** The same for two defaults that differ only in a date, or in the order of a list such as `id,name`. */
export function steadyDefault(text: string): string {
  // Python joins a set in another order on each start.
  return /^[a-z_,]+$/i.test(text) ? text.split(",").sort().join() : withoutDates(text);
}

/** The same for two texts that differ only in their dates, times, short ids and free-standing numbers. */
export const withoutCounters = (text: string) => mask(text, DATES_AND_COUNTERS);
