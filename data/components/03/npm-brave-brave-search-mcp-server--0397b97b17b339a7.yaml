id: npm:@brave/brave-search-mcp-server
kind: npm
servers:
  - io.github.brave/brave-search-mcp-server
release:
  version: 2.1.4
  integrity: sha512-a34HBs6os4Ilp0yHPV/j3UrgBQH1uTDLsNA9y5IlO30RCYUFm9QPfC0coh2c7WEDxKcHuWjVsrfuXIJNheu9YA==
  published: 2026-09-17
  latest: 2.1.4
  markers: [ io.github.brave/brave-search-mcp-server ]
launch:
  source: owner
  listing: io.github.brave/brave-search-mcp-server
  variables: { BRAVE_API_KEY: "<BRAVE_API_KEY>" }
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 8, total: 8 } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 25695 } }
  schema.instructions: { id: instructions.thin }
  schema.examples: { id: examples.measured, details: { passed: 7, total: 8, failing: [ brave_summarizer ] } }
  tools.described: { id: described.measured, details: { passed: 8, total: 8 } }
  tools.params-described: { id: params.measured, details: { passed: 102, total: 102 } }
  tools.valid-schema: { id: validity.measured, details: { passed: 8, total: 8 } }
  tools.annotated: { id: annotations.measured, details: { passed: 0, total: 8, failing: [ brave_image_search, brave_llm_context, brave_local_search, brave_news_search, brave_place_search, brave_summarizer, brave_video_search, brave_web_search ] } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 3, total: 8, failing: [ brave_local_search, brave_news_search, brave_summarizer, brave_video_search, brave_web_search ] } }
  stability.no-breaking-change: { id: breaking.compatible-release, details: { since: 2025-12-03, comparedWith: 2.1.3 } }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2025-12-03, comparedWith: 2.1.3 } }
  stability.versioned-change: { id: versioning.matches-package, details: { since: 2025-12-03 } }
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
  provenance.license: { id: license.approved, details: { expression: MIT } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-09-17 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
notes:
  run:
    - { id: note.placeholders-used, details: { variables: [ BRAVE_API_KEY ] } }
tools:
  - { name: brave_image_search, tokens: 813, powers: [ browse ] }
  - { name: brave_llm_context, tokens: 2611, powers: [ browse ] }
  - { name: brave_local_search, tokens: 1412, powers: [] }
  - { name: brave_news_search, tokens: 985, powers: [ browse ] }
  - { name: brave_place_search, tokens: 17454, powers: [] }
  - { name: brave_summarizer, tokens: 336, powers: [ browse ] }
  - { name: brave_video_search, tokens: 676, powers: [ browse ] }
  - { name: brave_web_search, tokens: 1390, powers: [ browse ] }
changes:
  - date: 2027-01-02
    from: 2.1.3
    to: 2.1.4
    total: 1
    changes:
      - { kind: wording, what: reworded, tool: brave_image_search, field: inputSchema.count, detail: description }
history:
  - { date: 2027-01-02, score: 55, rubric: 1, cause: evidence }
