import { anyOf, type Reading, takes } from "./reading.ts";

const CODE =
  "(code|scripts?|javascript|js|typescript|python|bash|shell|powershell|applescript|lua|ruby|php|snippets?|programs?|commands?|cmd)";
const RUNS = "(run|execute|exec|eval|evaluate|inject)s?";
const NAMES_CODE =
  anyOf(`(run|execute|exec|eval|evaluate) _ ${CODE}$, (run|execute|exec) (in|on) (pod|container|terminal|sandbox),
  (${CODE}|ssh|terminal|pods?|container|sandbox|process) (exec|execute|eval|evaluate), ^(bash|shell|terminal|exec|eval|powershell)( command| tool)?$,
  (adb|ssh) shell, (code|python) (interpreter|runner|executor), (python|node|js) repl, (browser|page|puppeteer|playwright) (eval|evaluate),
  (send|write) (to )?(stdin|terminal), (start|interact with) process, execute _ cell`);
const SAYS_CODE = anyOf(
  `(^|and |or )${RUNS} _ ${CODE}, code _ for execution, ^${RUNS} _ cli, (执行|运行).{0,12}(代码|命令|脚本).*, .*运行.{0,6}命令.*`,
);
const SAYS_ANY_CODE = anyOf(`${RUNS} (any|arbitrary) _ ${CODE}`);
const CODE_PARAMETER = anyOf(`${CODE}$, function, expression, source`);
const TO_BE_RUN = anyOf(
  `(code|javascript|script|snippet|(shell|bash|cli|terminal) commands?) (\\S+ )?to (be )?(run|execute|evaluate)d?`,
);
/** These run what the server's owner wrote, or are no programs. */
const NOT_CODE = anyOf(
  `sql, cypher, (slash|api|database|menu|voice) commands?, code (review|analysis|search|scan|scanning|quality|coverage), tests?, math\\w*`,
);

export function runsCode(tool: Reading): boolean {
  const { name, lead, text, looks, parameters } = tool;
  if (takes(tool, CODE_PARAMETER, TO_BE_RUN) && !NOT_CODE.test(lead)) return true;
  if (looks && !SAYS_CODE.test(lead)) return false;
  if (SAYS_ANY_CODE.test(text)) return true;
  if (NOT_CODE.test(`${name}, ${lead.slice(0, 50)}`)) return false;
  const mayTakeCode =
    parameters.length === 0 || takes(tool, /code|script|command|cmd|args|input|program|expr|func|source|js/);
  return NAMES_CODE.test(name) || (SAYS_CODE.test(lead) && mayTakeCode);
}

const LANGUAGE =
  "(sql|t-sql|sqlite|mysql|postgres(ql)?|clickhouse|bigquery|snowflake|duckdb|cypher|sparql|gremlin|soql|sosl|kql|kusto|promql|logql|nrql|apl|aql|cql|dql|dax|flux|influxql|hogql|esql|spl|ppl|n1ql|graphql|ddl|dml|select)";
const NAMES_QUERY = anyOf(`(run|execute|exec|read|write|query) _ (sql|cypher|sparql|soql|kql|graphql|gremlin|ddl|dml),
  (sql|cypher|sparql|soql|kql|graphql|gremlin|mysql|postgres|pg|sqlite|db) (query|execute|exec)$, query (sql|apl|promql), ^(read|write) query$`);
const SAYS_QUERY =
  anyOf(`(run|execut|perform|submit)(s|e|es|ing|ning)? _ \\(?${LANGUAGE}\\W* _ (quer(y|ies)|statements?|commands?),
  (run|execut)(s|e|es|ing)? _ (sql|cypher|sparql), (run|execute)s? _ (aggregation|(database|modification|raw) quer(y|ies)),
  ^(run|execute)s? _ quer(y|ies) _ (database|db|warehouse), quer(y|ies) _ (using|with) (an? )?${LANGUAGE}, 执行.{0,12}sql.*`);
const STATEMENT_PARAMETER = anyOf(
  "^(sql|cypher|sparql|soql|kql|promql|logql|nrql)( (query|statements?|text|string))?$, query sql",
);
const IS_STATEMENT = anyOf(`${LANGUAGE}\\)? (\\S+ )?(quer(y|ies)|statements?|expression|command), sql to`);
/** A statement that is only looked at does not run. */
const ONLY_STUDIES =
  anyOf(`explain, validate, (query|execution) plan, dry run$, ^dry run, lint, format, optimize, analy[sz]e, translate,
  convert, generate, natural language, (save|saved|create|update) (query|alert|dashboard|card|insight)`);

export function runsQuery(tool: Reading): boolean {
  const { name, lead, text, verb } = tool;
  if (ONLY_STUDIES.test(name)) return false;
  if (takes(tool, STATEMENT_PARAMETER) || takes(tool, /\b(query|queries|statements?|expr)$/, IS_STATEMENT)) return true;
  if (/\baggregate\b/.test(name) && takes(tool, /^pipeline$/)) return true;
  if (/^(get|list|describe|show|cancel)$/.test(verb)) return false;
  if (NAMES_QUERY.test(name) || SAYS_QUERY.test(lead)) return true;
  return /\b(query|execute)\b/.test(name) && (SAYS_QUERY.test(text) || IS_STATEMENT.test(text));
}
