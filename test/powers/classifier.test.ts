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
  press_key | Presses a key. | key |
  create_payment_intent | Start collecting a card payment. | amount; currency | spend
  create_transfer | Moves funds between two of your accounts. | from; to; amount | spend
  request_send_money | Pays a recipient by ACH. | recipient_id; amount | spend
  close_position | Liquidates a holding at market. | symbol | spend
  liquidate | Sells all holdings in the account. | | spend
  submit_limit_order | | market; size; price | spend
  execute_swap | | quote_id | spend
  market_order | Buy or sell at the current price. | side; size | spend
  pay_bolt11 | Pays a Lightning invoice. | invoice | spend
  supply | Supplies USDC to a lending pool. | amount | spend
  orders | Works with the broker's orders. | action=list,place,cancel | spend
  book_flight | Books the chosen offer. | offer_id | spend
  order_food | Orders a meal for delivery. | items | spend
  create_payment_link | Makes a link at which a customer can pay. | amount |
  build_swap_transaction | Builds an unsigned swap. | amount |
  preview_order | Shows what an order would cost. | side; size |
  create_subscription | Subscribes to change events. | topic |
  transfer_issue | Moves an issue to another repository. | |
  claim_task | Claims a task for this agent. | |
  get_item | Gets a login from the 1Password vault, with its password. | id | secrets
  vault_read | Reads from a KV engine. | mount; path | secrets
  get_parameter | Gets a SecureString parameter, decrypted. | name | secrets
  assume_role | Returns temporary credentials for a role. | arn | secrets
  set_env_var | Sets one environment variable of a service. | key; value | secrets
  create_personal_token | | scopes | secrets
  list_tokens | Lists the API tokens of the account. | | secrets
  export_wallet | Shows the seed phrase. | | secrets
  check_password_strength | Rates a password. | password |
  count_tokens | Counts the tokens in a text. | text |
  mail | Works with your mailbox. | action=search,read,send | send
  chat_postMessage | | channel; text | send
  conversations_add_message | Adds a message to a channel. | | send
  send | Delivers a text to a contact. | to; text | send
  respond_to_review | Posts the owner's public answer to a review. | | send
  create_tweet_thread | Publishes several tweets in a row. | | send
  send_for_signature | Emails a contract to its signers. | | send
  publish_post | Makes a blog post public. | | send
  create_status | Posts to Mastodon. | status | send
  send_campaign | | id | send
  send_document | Sends a DOCX to a chat. | chat_id | send
  ask_model | Sends a message to Claude. | message |
  send_keys | Types into the page. | text |
  call_aws | Runs an AWS CLI command. | cli_command | run-code
  gcloud | Runs gcloud with the given arguments. | args | run-code
  kubectl | | command | run-code
  run_gh | Runs the GitHub CLI. | args | run-code
  pods_exec | | name; command | run-code
  code | Runs an async function against the API client. | code | run-code
  execute | | code; language | run-code
  ssh | Runs something on a host. | host; command | run-code
  browser | Drives a page. | action=click,type,evaluate; script | run-code
  device_command | Sends a command to a device. | command=restart,halt |
  convert_run_command | Convert docker run commands to a compose file. | text |
  query_prometheus | | expr | run-query
  query | Queries the Postgres database. | query | run-query
  run_report | Runs a report. | query: A GAQL query | run-query
  text_to_sql | Turns a question into SQL. | question |
  rules | Manages rules. | action: One of list, create or delete | delete
  clear_history | | | delete
  cancel_order | Cancels an open order. | id |
  editor | Views and changes text. | command=view,create,str_replace; path: Absolute path to the file | read-files write-files
  grep_search | Finds a pattern across files. | | read-files
  summarise | Important: be brief. Reads a local PDF file. | | read-files
  add_paragraph | Adds a paragraph to a Word document. | filename; text | write-files
  lint | Checks a manifest. | file: The contents of the file |
  json_get | Reads from a JSON file that is loaded. | json_path |
  get_stats | Gets a DBFS entry. | path: Absolute DBFS path |
  ocr | Reads the text in a picture. | image_url | browse
  ask | Answers a question with live web results. | question | browse
  head | Make an HTTP HEAD request. | | browse
  research | Use this tool when the user wants to search the web. | | browse
  make_qr | Makes a QR code. | url |`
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

test("a docstring's arguments stand in for a bare or missing schema", () => {
  const description = "Measures a recording.\n\nArgs:\n    clip (str): Absolute path to the recording\n";
  expect(powersOf(toolOf("measure", description, "clip"))).toEqual(["read-files"]);
  expect(powersOf({ name: "measure", description })).toEqual(["read-files"]);
  expect(powersOf(toolOf("measure", description, "id"))).toEqual([]);
});

test("a switch is not a path", () => {
  const properties = { output_file: { type: "boolean" } };
  expect(powersOf({ name: "report", inputSchema: { properties } })).toEqual([]);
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
