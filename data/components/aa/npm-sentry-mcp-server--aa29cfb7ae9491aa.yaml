id: npm:@sentry/mcp-server
kind: npm
servers:
  - io.github.getsentry/sentry-mcp
release:
  version: 0.39.0
  integrity: sha512-sJzFkzka+1wkrCk+v/uWvl3lB0Kcu6Mb/jxlnOZyifJKhTpWv1gF6pJEmAGmf19s2f0ARAw6CsDaYuhGN+I4bw==
  published: 2026-08-27
  latest: 0.39.0
  markers: [ io.github.getsentry/sentry-mcp ]
launch:
  source: owner
  listing: io.github.getsentry/sentry-mcp
  variables: { SENTRY_ACCESS_TOKEN: "<SENTRY_ACCESS_TOKEN>" }
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 9, total: 9 } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 6262 } }
  schema.instructions: { id: instructions.absent }
  schema.examples: { id: examples.measured, details: { passed: 6, total: 9, failing: [ execute_sentry_tool, find_organizations, search_sentry_tools ] } }
  tools.described: { id: described.measured, details: { passed: 9, total: 9 } }
  tools.params-described: { id: params.measured, details: { passed: 49, total: 49 } }
  tools.valid-schema: { id: validity.measured, details: { passed: 9, total: 9 } }
  tools.annotated: { id: annotations.measured, details: { passed: 9, total: 9 } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 3, total: 9, failing: [ analyze_issue_with_seer, execute_sentry_tool, get_sentry_resource, search_events, search_issues, update_issue ] } }
  stability.no-breaking-change:
    id: breaking.announced
    details:
      since: 2025-05-27
      comparedWith: 0.37.0
      changes:
        - { kind: breaking, what: enum-narrowed, tool: get_sentry_resource, field: inputSchema.resourceType, detail: "lost \"breadcrumbs\", \"snapshotImage\", \"span\"" }
        - { kind: breaking, what: type-narrowed, tool: search_events, field: inputSchema.environment, detail: "array or null or string → array or string" }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2025-05-27, comparedWith: 0.37.0 } }
  stability.versioned-change: { id: versioning.matches-package, details: { since: 2025-05-27 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2025-11-25 } }
  capabilities.honest: { id: lists.measured, details: { passed: 1, total: 1 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 5, total: 5 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: license.unapproved, details: { expression: FSL-1.1-ALv2 } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-08-27 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
notes:
  run:
    - { id: note.placeholders-used, details: { variables: [ SENTRY_ACCESS_TOKEN ] } }
tools:
  - { name: analyze_issue_with_seer, tokens: 686, effect: writes, powers: [] }
  - { name: execute_sentry_tool, tokens: 305, effect: destructive, powers: [] }
  - { name: find_organizations, tokens: 302, effect: read-only, powers: [] }
  - { name: find_projects, tokens: 401, effect: read-only, powers: [] }
  - { name: get_sentry_resource, tokens: 678, effect: read-only, powers: [] }
  - { name: search_events, tokens: 1171, effect: read-only, powers: [] }
  - { name: search_issues, tokens: 878, effect: read-only, powers: [] }
  - { name: search_sentry_tools, tokens: 611, effect: read-only, powers: [] }
  - { name: update_issue, tokens: 1230, effect: destructive, powers: [] }
changes:
  - date: 2027-01-02
    from: 0.37.0
    to: 0.39.0
    total: 33
    changes:
      - { kind: breaking, what: enum-narrowed, tool: get_sentry_resource, field: inputSchema.resourceType, detail: "lost \"breadcrumbs\", \"snapshotImage\", \"span\"" }
      - { kind: breaking, what: type-narrowed, tool: search_events, field: inputSchema.environment, detail: "array or null or string → array or string" }
      - { kind: additive, what: field-changed, tool: analyze_issue_with_seer, field: inputSchema, detail: additionalProperties }
      - { kind: additive, what: field-changed, tool: execute_sentry_tool, field: inputSchema, detail: additionalProperties }
      - { kind: additive, what: field-changed, tool: execute_sentry_tool, field: inputSchema.arguments, detail: propertyNames }
      - { kind: additive, what: field-changed, tool: find_organizations, field: inputSchema, detail: additionalProperties }
      - { kind: additive, what: added, tool: find_organizations, field: outputSchema }
      - { kind: additive, what: field-changed, tool: find_projects, field: inputSchema, detail: additionalProperties }
      - { kind: additive, what: added, tool: find_projects, field: outputSchema }
      - { kind: additive, what: field-changed, tool: get_sentry_resource, field: inputSchema, detail: additionalProperties }
      - { kind: additive, what: field-changed, tool: search_events, field: inputSchema, detail: additionalProperties }
      - { kind: additive, what: field-changed, tool: search_issues, field: inputSchema, detail: additionalProperties }
      - { kind: additive, what: enum-widened, tool: search_issues, field: inputSchema.sort, detail: "gained \"recommended\"" }
      - { kind: additive, what: field-changed, tool: search_sentry_tools, field: inputSchema, detail: additionalProperties }
      - { kind: additive, what: field-changed, tool: search_sentry_tools, field: "outputSchema.results[].inputSchema", detail: propertyNames }
      - { kind: additive, what: field-changed, tool: update_issue, field: inputSchema, detail: additionalProperties }
      - { kind: additive, what: field-changed, tool: update_issue, field: inputSchema.ignoreCount, detail: maximum }
      - { kind: additive, what: field-changed, tool: update_issue, field: inputSchema.ignoreDurationMinutes, detail: maximum }
      - { kind: additive, what: field-changed, tool: update_issue, field: inputSchema.ignoreUserCount, detail: maximum }
      - { kind: wording, what: reworded, tool: analyze_issue_with_seer, field: inputSchema.regionUrl, detail: description }
      - { kind: wording, what: reworded, tool: find_organizations, field: inputSchema.query, detail: description }
      - { kind: wording, what: reworded, tool: find_projects, field: description }
      - { kind: wording, what: reworded, tool: find_projects, field: inputSchema.query, detail: description }
      - { kind: wording, what: reworded, tool: find_projects, field: inputSchema.regionUrl, detail: description }
      - { kind: wording, what: reworded, tool: get_sentry_resource, field: description }
history:
  - { date: 2027-01-02, score: 55, rubric: 1, cause: evidence }
