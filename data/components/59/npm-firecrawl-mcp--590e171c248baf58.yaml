id: npm:firecrawl-mcp
kind: npm
servers:
  - io.github.firecrawl/firecrawl-mcp-server
release:
  version: 3.26.0
  integrity: sha512-aJPkPDSeQAIvA1RthFsLStXf5GHWE6hZa8MC36fk3JXC9etj0kUwBF1CFl3th0DmaFTZ0gZ9+eSvauyEDdPDwA==
  published: 2026-09-29
  latest: 3.26.0
  markers: [ io.github.firecrawl/firecrawl-mcp-server ]
launch:
  source: owner
  listing: io.github.firecrawl/firecrawl-mcp-server
  variables: { FIRECRAWL_API_KEY: "<FIRECRAWL_API_KEY>" }
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 26.5, total: 27, failing: [ firecrawl_monitor_update ] } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 18826 } }
  schema.instructions: { id: instructions.present }
  schema.examples: { id: examples.measured, details: { passed: 5, total: 27, failing: [ firecrawl_agent, firecrawl_agent_status, firecrawl_check_crawl_status, firecrawl_crawl, firecrawl_credit_usage, firecrawl_developer_search, firecrawl_extract, firecrawl_find_tools, firecrawl_interact_stop, firecrawl_map ] } }
  tools.described: { id: described.measured, details: { passed: 27, total: 27 } }
  tools.params-described: { id: params.measured, details: { passed: 42.93, total: 170, failing: [ firecrawl_agent.exchange.approve.always, firecrawl_agent.exchange.approve.approvalId, firecrawl_agent.exchange.approve.callIds, firecrawl_agent.exchange.decline.approvalId, firecrawl_agent.prompt, firecrawl_agent.schema, firecrawl_agent.urls, firecrawl_agent_status.id, firecrawl_check_crawl_status.id, firecrawl_crawl.allowExternalLinks ] } }
  tools.valid-schema: { id: validity.measured, details: { passed: 27, total: 27 } }
  tools.annotated: { id: annotations.measured, details: { passed: 27, total: 27 } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 27, total: 27 } }
  stability.no-breaking-change: { id: breaking.compatible-release, details: { since: 2025-02-21, comparedWith: 3.25.3 } }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2025-02-21, comparedWith: 3.25.3 } }
  stability.versioned-change: { id: versioning.matches-package, details: { since: 2025-02-21 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2025-11-25 } }
  capabilities.honest: { id: lists.measured, details: { passed: 1, total: 1 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 4, total: 4 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: license.approved, details: { expression: MIT } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-09-29 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
tools:
  - { name: firecrawl_agent, tokens: 1753, effect: writes, powers: [ browse ] }
  - { name: firecrawl_agent_status, tokens: 721, effect: read-only, powers: [] }
  - { name: firecrawl_check_crawl_status, tokens: 428, effect: read-only, powers: [] }
  - { name: firecrawl_crawl, tokens: 1169, effect: writes, powers: [ browse ] }
  - { name: firecrawl_credit_usage, tokens: 549, effect: read-only, powers: [] }
  - { name: firecrawl_developer_search, tokens: 451, effect: read-only, powers: [] }
  - { name: firecrawl_extract, tokens: 330, effect: read-only, powers: [ browse ] }
  - { name: firecrawl_find_tools, tokens: 1083, effect: read-only, powers: [] }
  - { name: firecrawl_interact, tokens: 1082, effect: writes, powers: [ run-code, browse ] }
  - { name: firecrawl_interact_stop, tokens: 253, effect: destructive, powers: [] }
  - { name: firecrawl_map, tokens: 411, effect: read-only, powers: [ browse ] }
  - { name: firecrawl_monitor_check, tokens: 434, effect: read-only, powers: [] }
  - { name: firecrawl_monitor_checks, tokens: 311, effect: read-only, powers: [] }
  - { name: firecrawl_monitor_create, tokens: 490, effect: writes, powers: [] }
  - { name: firecrawl_monitor_delete, tokens: 226, effect: destructive, powers: [ delete ] }
  - { name: firecrawl_monitor_get, tokens: 229, effect: read-only, powers: [] }
  - { name: firecrawl_monitor_list, tokens: 268, effect: read-only, powers: [] }
  - { name: firecrawl_monitor_run, tokens: 228, effect: writes, powers: [] }
  - { name: firecrawl_monitor_update, tokens: 277, effect: destructive, powers: [] }
  - { name: firecrawl_parse, tokens: 1098, effect: read-only, powers: [ read-files ] }
  - { name: firecrawl_research_inspect_paper, tokens: 478, effect: read-only, powers: [] }
  - { name: firecrawl_research_read_paper, tokens: 361, effect: read-only, powers: [] }
  - { name: firecrawl_research_related_papers, tokens: 594, effect: read-only, powers: [] }
  - { name: firecrawl_research_search_github, tokens: 273, effect: read-only, powers: [] }
  - { name: firecrawl_research_search_papers, tokens: 670, effect: read-only, powers: [] }
  - { name: firecrawl_scrape, tokens: 2364, effect: writes, powers: [ browse ] }
  - { name: firecrawl_search, tokens: 2030, effect: read-only, powers: [ browse ] }
changes:
  - date: 2027-01-02
    from: 3.25.3
    to: 3.26.0
    total: 48
    changes:
      - { kind: additive, what: added, tool: firecrawl_agent, field: inputSchema.effort }
      - { kind: additive, what: added, tool: firecrawl_agent, field: inputSchema.exchange }
      - { kind: additive, what: added, tool: firecrawl_agent, field: inputSchema.maxCredits }
      - { kind: additive, what: added, tool: firecrawl_agent, field: inputSchema.mode }
      - { kind: additive, what: added, tool: firecrawl_agent, field: inputSchema.strictConstrainToURLs }
      - { kind: additive, what: added, tool: firecrawl_agent, field: inputSchema.threadId }
      - { kind: additive, what: added, tool: firecrawl_agent, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_agent_status, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_check_crawl_status, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_crawl, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_credit_usage, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_developer_search, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_extract, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_find_tools, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_interact, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_interact_stop, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_map, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_monitor_check, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_monitor_checks, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_monitor_create, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_monitor_delete, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_monitor_get, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_monitor_list, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_monitor_run, field: outputSchema }
      - { kind: additive, what: added, tool: firecrawl_monitor_update, field: outputSchema }
history:
  - { date: 2027-01-02, score: 55, rubric: 1, cause: evidence }
