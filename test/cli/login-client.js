// The client that @modelcontextprotocol/conformance runs: `check --login` on the URL that it passes last.
const { client_id, client_secret } = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
const isDocument = process.env.MCP_CONFORMANCE_SCENARIO === "auth/basic-cimd";
const clientId = isDocument ? "https://conformance-test.local/client-metadata.json" : client_id;
if (client_secret) process.env.MCP_TRUST_CLIENT_SECRET = client_secret;
process.argv.splice(2, 0, "check", "--login", "--json", ...(clientId ? ["--client-id", clientId] : []));
await import("../../bin/mcp-trust.js");
