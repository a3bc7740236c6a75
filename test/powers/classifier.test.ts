import * as fc from "fast-check";
import { expect, test } from "vitest";
import { powersOf } from "../../checks/powers/index.ts";
import { POWER_IDS } from "../../scoring/powers.ts";
import { toolOf } from "./tools.ts";

// Name, description, parameters, powers.
const CASES = `
  shell | Executes any bash command as root | | run-code
  terminal | Gives you a terminal. | command: The shell command to run | run-code
  run_javascript | | code | run-code
  call_cloud | Execute cloud CLI commands with validation. | cli_command | run-code
  start_process | Start a new process. | command | run-code
  notebook | Executes Python in a stateful kernel. | code | run-code
  run_applescript | Runs an AppleScript on this Mac. | | run-code
  python | 在沙箱中执行Python代码 | source | run-code
  run_tests | Run the test scripts of the project. | filter |
  run_workflow | Runs a saved workflow. | id |
  evaluate | Evaluates a mathematical expression. | expression |
  search_programs | Search, compare and evaluate academic programs. | |
  get_zip_code | Finds a postal code. | code |
  generate_script | Writes a shell script that you can run later. | goal |
  query | Run a read-only SQL query | sql | run-query
  ask_graph | Asks the graph. | statement: A Cypher statement | run-query
  aggregate | | collection; pipeline | run-query
  execute_query | Runs a query on the warehouse. | | run-query
  query_database | Query the database with SQL. | | run-query
  d1_database_query | Query a D1 database in your account | database_id; sql | run-query
  validate_sql | Checks a statement without running it. | sql |
  query_docs | Asks the manual a question. | query |
  list_warehouses | List all SQL warehouses. | |
  read_file | Read the contents of a file. | path | read-files
  read_file | Read the complete contents of a file from the file system. | | read-files
  list_directory | Get a detailed listing of all files and directories in a specified path. | | read-files
  transcribe | Turns speech into text. | audio: Absolute path to the recording | read-files
  upload_logo | Uploads a logo. | file_path | read-files
  docx_to_markdown | Convert a DOCX file to markdown | filepath | read-files
  convert | Converts a document. | input_path; output_path | read-files write-files
  edit_file | Replaces lines of a text file. | path; edits | write-files
  screenshot | Takes a picture. | filePath: Where to save it | write-files
  delete_file | Deletes a file. | path | write-files delete
  get_file_contents | Get a file of a GitHub repository. | owner; repo; path |
  get_file | Gets a design file. | fileKey |
  list_coins | Lists coins. | sort_dir |
  fetch | Fetches a page. | url | browse
  lookup | Searches the web for recent news. | query | browse
  google_search | | query | browse
  search | Search the internet and return results. | | browse
  scrape | Get the content of any webpage as markdown. | | browse
  open_tab | Opens a tab. | url | browse
  create_webhook | Registers a callback. | url |
  get_transcript | Gets the transcript of a YouTube video. | url |
  search_orders | Searches the shop's orders. | query |
  send_email | | to; body | send
  chat_post_message | Post a new message to a channel | | send
  add_note | Adds a comment to a ticket. | | send
  reply | Replies to a thread. | | send
  post_update | Post a status update to your followers. | text | send
  notify | 给群成员发送消息 | | send
  create_draft | Creates an email draft. | to; body |
  send_message | Sends a message to the queue. | |
  list_email_accounts | Lists the accounts that can send email. | |
  get_comments | Gets the comments on a post. | |
  create_refund | Refunds a payment. | | spend
  place_order | | symbol; quantity | spend
  place_stock_order | Places an order for shares. | | spend
  transfer | | to; amount | spend
  swap | Swap one token for another. | | spend
  buy_domain | Registers a domain and charges your card. | | spend
  checkout | Completes the purchase of everything in the cart. | | spend
  get_orders | Lists the orders that were placed. | |
  get_token_balance | Gets the balance of a token. | |
  swap_quote | Prices a swap. | amount |
  transfer_playback | Moves playback to another device. | |
  delete_ticket | Permanently erases one help desk request. | | delete
  comment_delete | | id | delete
  forget | Permanently removes a memory. | | delete
  clear_table | Clears the rows of a table. | | delete
  records | Works on records. | action=list,create,delete | delete
  list_deleted_files | Lists what is in the bin. | page |
  remove_label | Takes a label off an issue. | |
  remove_background | Removes the background of a picture. | |
  get_secret_value | | name | secrets
  rotate | Rotates the API key of a project. | | secrets
  delete_api_key | | id | delete secrets
  reset_password | | user | secrets
  get_connection_string | Get the connection string of a database. | | secrets
  list_secret_scanning_alerts | Lists alerts. | |
  get_forecast | Gets the forecast using your API key. | api_key |
  get_token | Gets the price of a coin. | |
  press_key | Presses a key. | key |`
  .trim()
  .split("\n")
  .map((line) => line.split("|").map((cell) => cell.trim()));

test.each(CASES)("%s: %s (%s) has [%s]", (name, description, parameters, powers) => {
  expect(powersOf(toolOf(name, description, parameters)).join(" ")).toBe(powers);
});

test("arguments that are wrapped in one object count", () => {
  const params = toolOf("", "", "sql").inputSchema;
  expect(powersOf({ name: "ask", inputSchema: { properties: { params } } })).toEqual(["run-query"]);
});

test("a hint hides no power", () => {
  expect(powersOf({ name: "delete_note", annotations: { readOnlyHint: true } })).toEqual(["delete"]);
});

test("anything that a server can serve gives a list of powers in the usual order", () => {
  const json = fc.jsonValue({ maxDepth: 3 });
  const properties = fc.dictionary(fc.constantFrom("path", "action", "url"), fc.oneof(json, fc.record({ enum: json })));
  const name = fc.oneof(json, fc.constantFrom(...CASES.map(([name]) => name)));
  const tool = fc.record({ name, description: json, inputSchema: fc.oneof(json, fc.record({ properties })) });
  fc.assert(
    fc.property(fc.oneof(json, tool), (served) => {
      const powers = powersOf(served);
      expect(powers).toEqual(POWER_IDS.filter((power) => powers.includes(power)));
    }),
    { seed: 1, numRuns: 300 },
  );
});
