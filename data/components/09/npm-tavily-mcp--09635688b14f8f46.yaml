id: npm:tavily-mcp
kind: npm
servers:
  - io.github.tavily-ai/tavily-mcp
release:
  version: 0.2.22
  integrity: sha512-w2pmmmn/JKcNavylDoiNtNPflWt6SK2G1SVUvg0VvdvFJQUaOzEdanAm1VUWBOhUCqmVoBYVPstGcOoWvh8RQQ==
  published: 2026-08-05
  latest: 0.2.22
  markers: [ io.github.tavily-ai/tavily-mcp ]
launch:
  source: owner
  listing: io.github.tavily-ai/tavily-mcp
  variables: { TAVILY_API_KEY: "<TAVILY_API_KEY>" }
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 4.5, total: 5, failing: [ tavily_crawl ] } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 1685 } }
  schema.instructions: { id: instructions.absent }
  schema.examples: { id: examples.measured, details: { passed: 3, total: 5, failing: [ tavily_extract, tavily_research ] } }
  tools.described: { id: described.measured, details: { passed: 5, total: 5 } }
  tools.params-described: { id: params.measured, details: { passed: 41, total: 42, failing: [ tavily_extract.format ] } }
  tools.valid-schema: { id: validity.measured, details: { passed: 5, total: 5 } }
  tools.annotated: { id: annotations.measured, details: { passed: 0, total: 5, failing: [ tavily_crawl, tavily_extract, tavily_map, tavily_research, tavily_search ] } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 0, total: 5, failing: [ tavily_crawl, tavily_extract, tavily_map, tavily_research, tavily_search ] } }
  stability.no-breaking-change: { id: breaking.compatible-release, details: { since: 2025-02-10, comparedWith: 0.2.21 } }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2025-02-10, comparedWith: 0.2.21 } }
  stability.versioned-change: { id: versioning.matches-package, details: { since: 2025-02-10 } }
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
  provenance.maintained: { id: maintenance.released, details: { since: 2026-08-05 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
tools:
  - { name: tavily_crawl, tokens: 418, powers: [ browse ] }
  - { name: tavily_extract, tokens: 179, powers: [ browse ] }
  - { name: tavily_map, tokens: 290, powers: [ browse ] }
  - { name: tavily_research, tokens: 154, powers: [ browse ] }
  - { name: tavily_search, tokens: 644, powers: [ browse ] }
history:
  - { date: 2027-01-02, score: 56, rubric: 1, cause: evidence }
