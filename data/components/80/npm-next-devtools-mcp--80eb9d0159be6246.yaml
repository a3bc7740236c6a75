id: npm:next-devtools-mcp
kind: npm
servers:
  - io.github.vercel/next-devtools-mcp
release:
  version: 0.4.0
  integrity: sha512-PTIoi+TihyztSTPkl+YIesL81wU3pRDo6QCg1wgjvLGfBlXv3yamvQyoI8j/I2t7gqDStXoa7jtn/YUdvcBQuw==
  published: 2026-06-24
  latest: 0.4.0
  markers: [ io.github.vercel/next-devtools-mcp ]
launch:
  source: owner
  listing: io.github.vercel/next-devtools-mcp
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 4, total: 4 } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 1361 } }
  schema.instructions: { id: instructions.absent }
  schema.examples: { id: examples.measured, details: { passed: 1, total: 4, failing: [ browser_eval, nextjs_docs, nextjs_index ] } }
  tools.described: { id: described.measured, details: { passed: 4, total: 4 } }
  tools.params-described: { id: params.measured, details: { passed: 2, total: 7, failing: [ browser_eval.task, nextjs_call.args, nextjs_docs.project_path, nextjs_docs.topic, nextjs_index.port ] } }
  tools.valid-schema: { id: validity.measured, details: { passed: 4, total: 4 } }
  tools.annotated: { id: annotations.measured, details: { passed: 0, total: 4, failing: [ browser_eval, nextjs_call, nextjs_docs, nextjs_index ] } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 0, total: 4, failing: [ browser_eval, nextjs_call, nextjs_docs, nextjs_index ] } }
  stability.no-breaking-change:
    id: breaking.announced
    details:
      since: 2025-10-22
      comparedWith: 0.3.10
      changes:
        - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.action }
        - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.browser }
        - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.button }
        - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.doubleClick }
        - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.element }
        - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.endElement }
        - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.endRef }
        - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.errorsOnly }
        - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.fields }
        - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.files }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2025-10-22, comparedWith: 0.3.10 } }
  stability.versioned-change: { id: versioning.matches-package, details: { since: 2025-10-22 } }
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
  provenance.maintained: { id: maintenance.released, details: { since: 2026-06-24 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
tools:
  - { name: browser_eval, tokens: 160, powers: [] }
  - { name: nextjs_call, tokens: 373, powers: [] }
  - { name: nextjs_docs, tokens: 179, powers: [] }
  - { name: nextjs_index, tokens: 649, powers: [] }
changes:
  - date: 2027-01-02
    from: 0.3.10
    to: 0.4.0
    total: 32
    changes:
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.action }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.browser }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.button }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.doubleClick }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.element }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.endElement }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.endRef }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.errorsOnly }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.fields }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.files }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.fullPage }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.headless }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.modifiers }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.ref }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.script }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.startElement }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.startRef }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.text }
      - { kind: breaking, what: removed, tool: browser_eval, field: inputSchema.url }
      - { kind: breaking, what: tool-removed, tool: enable_cache_components }
      - { kind: breaking, what: tool-removed, tool: init }
      - { kind: breaking, what: removed, tool: nextjs_docs, field: inputSchema.anchor }
      - { kind: breaking, what: removed, tool: nextjs_docs, field: inputSchema.path }
      - { kind: breaking, what: tool-removed, tool: upgrade_nextjs_16 }
      - { kind: breaking, what: removed, prompt: enable-cache-components }
history:
  - { date: 2027-01-02, score: 53, rubric: 1, cause: evidence }
