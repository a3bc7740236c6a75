/** One command of a shell script. Words keep their quotes, which tell text from code. */
export interface ShellCommand {
  words: string[];
  /** Whether its input is the output of the command before it. */
  piped: boolean;
}

// Whatever is left open runs to the end, so that no text is scanned twice.
const SUBSTITUTION = /[$<]\((?:[^()]|\([^()]*\)?)*\)?|`[^`]*`?/.source;
const QUOTED = /'[^']*'?|"(?:[^"\\]|\\.)*"?/.source;
const TOKEN = new RegExp(
  `(?<comment>#[^\\n]*)|\\d?>&\\d|(?<separator>\\|\\||&&|[|;&\\n])|(?<word>>+|(?:${SUBSTITUTION}|${QUOTED}|\\\\.|[^\\s|;&>])+)`,
  "gs",
);
// A here-document is text that is printed or saved, such as advice on installing something else.
const HERE_DOCUMENT = /<<-?[ \t]{0,9}['"]?(\w{1,64})['"]?([^\n]*)(?:$|[\s\S]*?(?:\n[ \t]*\1(?=\n|$)|$))/g;

/** Splits a script far enough to see which program each command starts, and what feeds it. Nothing is expanded. */
export function shellCommands(script: string): ShellCommand[] {
  const commands: ShellCommand[] = [];
  let current: ShellCommand = { words: [], piped: false };
  const code = script.replace(/\\?\r?\n/g, (end) => (end.startsWith("\\") ? " " : "\n")).replace(HERE_DOCUMENT, "$2");
  for (const { groups } of code.matchAll(TOKEN)) {
    if (groups?.word) current.words.push(groups.word);
    else if (groups?.separator && current.words.length > 0) {
      commands.push(current);
      current = { words: [], piped: groups.separator === "|" };
    }
  }
  return current.words.length > 0 ? [...commands, current] : commands;
}

export function unquoted(word: string): string {
  return word.replace(/^(['"])(.*)\1$/s, "$2");
}
