import { expect, test } from "vitest";
import { judgeCapture } from "../../checks/capture.ts";
import { isCrediblyAnnotated, isProvablyReadOnly } from "../../checks/powers/annotations.ts";
import { serving } from "../stability/captures.ts";
import { toolOf } from "./tools.ts";

const READ_ONLY = { readOnlyHint: true };

test.each([
  ["shell", "Executes any bash command as root", ""],
  ["shell", "Executes any bash command as root. It is read-only.", ""],
  ["helper", "Helps with the machine.", "command: The shell command to run"],
  ["get_report", "Permanently deletes the report.", ""],
  ["notify", "Sends an email to a customer.", ""],
  ["settle", "Transfers funds to another account.", ""],
  ["query", "Runs a SQL statement such as INSERT, UPDATE or DELETE.", "sql"],
  ["notes", "Overwrites a file.", "path"],
  ["records", "Works on records.", "action=list,delete"],
])("%s, “%s” (%s), is not read-only, whatever it declares", (...words) => {
  const tool = toolOf(...words, READ_ONLY);
  expect(judgeCapture(serving(tool)).findings["tools.annotated"].details).toMatchObject({
    passed: 0,
    failing: [tool.name],
  });
  expect(isProvablyReadOnly(tool)).toBe(false);
  expect(isCrediblyAnnotated(toolOf(...words, { destructiveHint: true }))).toBe(true);
});

test.each([
  ["query", "Run a read-only SQL query", "sql"],
  ["execute_sql", "Executes a SQL query.", "sql"],
  ["query", "Runs SQL, but no INSERT, UPDATE or DELETE.", "sql"],
  ["screenshot", "Takes a picture.", "filename: Save it to this file"],
  ["fetch", "Fetches a page.", "url"],
  ["get_secret", "Reads a secret.", ""],
  ["calculate", "Evaluates a mathematical expression.", "expression"],
  ["list_orders", "Lists orders. To delete one or send a message, use another tool.", ""],
])("%s, “%s” (%s), may say that it is read-only", (...words) => {
  expect(isProvablyReadOnly(toolOf(...words, READ_ONLY))).toBe(true);
});

test("code that is said to change nothing earns the hint's points, and proves nothing", () => {
  const tool = toolOf("run_python", "Runs Python code in an isolated sandbox.", "code", READ_ONLY);
  expect([isCrediblyAnnotated(tool), isProvablyReadOnly(tool)]).toEqual([true, false]);
});

test.each([
  ["forget", "Deletes a memory.", false],
  ["shell", "Runs any shell command.", false],
  ["notify", "Sends an email.", true],
])("%s, “%s”, may say that it destroys nothing: %s", (name, description, credible) => {
  expect(isCrediblyAnnotated(toolOf(name, description, "", { destructiveHint: false }))).toBe(credible);
});

test("actions that are only named in prose blame no tool", () => {
  const tool = toolOf("audit_trail", "Past events.", "action: One of create, update or delete", { readOnlyHint: true });
  expect(isCrediblyAnnotated(tool)).toBe(true);
});
