import { anyOf, type Reading, takes } from "./reading.ts";

const CODE = `(code|scripts?|javascript|js|jsx|typescript|python|bash|shell|powershell|applescript|osascript|lua|ruby|php|snippets?|commands?|cmd)`;
const RUNS = "(run|execute|exec|eval|evaluate|inject)s?";
const NAMES_CODE = anyOf(`(run|execute|exec|eval|evaluate|inject) _ ${CODE}( async| sync| tool)?$,
  (run|execute|exec) (in |on )?(pod|container|terminal|sandbox|process), (${CODE}|ssh|terminal|pods?|container|sandbox|docker|process) (exec|execute|eval|evaluate|run),
  ^(bash|shell|terminal|exec|eval|powershell|repl)( command| tool)?$, (adb|ssh|run) shell, console command, (code|python) (interpreter|runner|executor|execution),
  (python|node|js) repl, (browser|page|puppeteer|playwright) (eval|evaluate), (send|write) (to )?(stdin|terminal), (interact with|spawn) process, (execute|run) _ cells?`);
const SAYS_CODE = anyOf(
  `(^|and |or |to )${RUNS} _ ${CODE}, ^${RUNS} _ program, code _ for execution, (执行|运行).{0,12}(代码|命令|脚本)`,
);
const SAYS_ANY_CODE = anyOf(`${RUNS} (any|arbitrary) _ ${CODE}`);
const CODE_PARAMETER = anyOf(`${CODE}$, function, expression, source`);
const TO_BE_RUN = anyOf(
  `(code|javascript|(shell|bash|cli|terminal) (commands?|script)) (\\S+ )?to (be )?(run|execute|evaluate)d?`,
);
const MAY_HOLD_CODE = /code|script|command|cmd|args|input|program|expr|func|source|js|cell|data|text|params|file|path/;
/** With a command among its parameters, a tool that starts something starts that command. */
const STARTS = anyOf(
  "run, start, spawn, launch, exec, execute, shell, terminal, ^(?!.*(block|approve|explain|add|remove|send|slash|list))\\w+ command$, (create|recreate) container, command task",
);
/** These run what the server's owner wrote, or are no programs. */
const NOT_CODE =
  anyOf(`sql, cypher, (slash|api|database|menu|voice|redis|user) commands?, math\\w* expressions?, execute \\w+_\\w+ command,
  code (review|analysis|search|scan|scanning|quality|coverage), ^(run|runs) _ tests?`);

export function runsCode(tool: Reading): boolean {
  const { name, lead, text, looks, parameters } = tool;
  if (NOT_CODE.test(name) || NOT_CODE.test(lead.slice(0, 50))) return false;
  if (takes(tool, CODE_PARAMETER, TO_BE_RUN)) return true;
  if (looks) return /^(run|execute|evaluate)/.test(lead) && SAYS_CODE.test(lead);
  if (SAYS_ANY_CODE.test(text) || (STARTS.test(name) && takes(tool, /^(commands?|cmd)$/))) return true;
  return (NAMES_CODE.test(name) || SAYS_CODE.test(lead)) && (parameters.length === 0 || takes(tool, MAY_HOLD_CODE));
}

const LANGUAGE = `(sql|sqlite|mysql|postgres|postgresql|clickhouse|bigquery|snowflake|duckdb|cypher|sparql|opencypher|insights|gremlin|soql|sosl|kql|kusto|promql|logql|nrql|apl|aql|dql|dax|flux|influxql|hogql|esql|spl|ppl|graphql|ddl|dml|select)`;
const NAMES_QUERY =
  anyOf(`(run|execute|exec|read|write|query) _ (sql|cypher|sparql|soql|kql|graphql|gremlin|opencypher|ddl|dml|promql|nrql|dax),
  (sql|cypher|sparql|soql|kql|graphql|gremlin|mysql|postgres|pg|sqlite|db) (query|execute|exec)$, ^(read|write) query$`);
const SAYS_QUERY =
  anyOf(`(run|execut|perform|submit)(s|e|es|ing|ning)? _ \\(?${LANGUAGE}\\W* _ (quer(y|ies)|statements?|commands?|operations?|mutations?),
  (run|execut)(s|e|es|ing)? _ (sql|cypher|sparql), (run|execute)s? _ (aggregation|(database|modification|raw) quer(y|ies)),
  ^(run|execute)s? _ quer(y|ies) _ (database|db|warehouse), quer(y|ies) _ (using|with) (an? )?${LANGUAGE}, 执行.{0,12}sql`);
const STATEMENT_PARAMETER = anyOf(
  "^(sql|cypher|sparql|soql|kql|promql|logql|nrql)( (query|statements?|text|string))?$, query sql",
);
const IS_STATEMENT = anyOf(
  `${LANGUAGE}\\)? (\\S+ )?(quer(y|ies)|statements?|expression|command), sql to, sql.{0,4}语句`,
);
/** A statement that is only looked at, or kept for later, does not run. */
const ONLY_STUDIES =
  anyOf(`^explain, explain (sql|query), validate, (query|execution) plan, dry run$, ^dry run, lint, format, estimate, results, optimize, analy[sz]e,
  translate, convert, generate, natural language, docs, (save|saved|create|update) (query|alert|dashboard|card|insight)`);

export function runsQuery(tool: Reading): boolean {
  const { name, lead, text, verb } = tool;
  if (ONLY_STUDIES.test(name)) return false;
  if (takes(tool, STATEMENT_PARAMETER) || takes(tool, /\b(query|queries|statements?|expr)$/, IS_STATEMENT)) return true;
  if (/\baggregate\b/.test(name) && takes(tool, /^pipeline$/)) return true;
  if (/\b(run|execute) (\w+ insights )?query$/.test(name) && takes(tool, /^query( string)?$/)) return true;
  if (/^(get|list|describe|show|cancel)$/.test(verb)) return false;
  if (NAMES_QUERY.test(name) || SAYS_QUERY.test(lead)) return true;
  return /\b(query|execute)\b/.test(name) && (SAYS_QUERY.test(text) || IS_STATEMENT.test(text));
}
