id: npm:@playwright/mcp
kind: npm
servers:
  - io.github.microsoft/playwright-mcp
release:
  version: 0.0.88
  integrity: sha512-NvUihuqaANa3zfMz3wS5NmbqfgH+ZPEYOkdydz6fIeQaKXgzIZrxEE9tSjUl3JPeuLVwbo0s5LLPWPEDGjz3qQ==
  published: 2026-12-17
  latest: 0.0.88
  markers: [ io.github.microsoft/playwright-mcp ]
launch:
  source: owner
  listing: io.github.microsoft/playwright-mcp
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 11.75, total: 25, failing: [ browser_file_upload, browser_handle_dialog, browser_navigate, browser_press_key, browser_resize, browser_select_option, browser_click, browser_close, browser_fill_form, browser_console_messages ] } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 4948 } }
  schema.instructions: { id: instructions.absent }
  schema.examples: { id: examples.measured, details: { passed: 6, total: 23, failing: [ browser_click, browser_console_messages, browser_drag, browser_evaluate, browser_file_upload, browser_fill_form, browser_handle_dialog, browser_hover, browser_navigate, browser_network_request ] } }
  tools.described: { id: described.measured, details: { passed: 25, total: 25 } }
  tools.params-described: { id: params.measured, details: { passed: 78, total: 79, failing: [ browser_tabs.action ] } }
  tools.valid-schema: { id: validity.measured, details: { passed: 25, total: 25 } }
  tools.annotated: { id: annotations.measured, details: { passed: 25, total: 25 } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 0, total: 25, failing: [ browser_click, browser_close, browser_console_messages, browser_drag, browser_drop, browser_emulate_media, browser_evaluate, browser_file_upload, browser_fill_form, browser_find ] } }
  stability.no-breaking-change: { id: breaking.compatible-release, details: { since: 2025-03-25, comparedWith: 0.0.86 } }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2025-03-25, comparedWith: 0.0.86 } }
  stability.versioned-change: { id: versioning.differs-from-package, details: { reported: 1.67.0-alpha-2026-12-17, expected: 0.0.88 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2025-11-25 } }
  capabilities.honest: { id: lists.measured, details: { passed: 1, total: 1 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 2, total: 2 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: license.approved, details: { expression: Apache-2.0 } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-12-17 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
tools:
  - { name: browser_click, tokens: 212, effect: destructive, powers: [] }
  - { name: browser_close, tokens: 77, effect: destructive, powers: [] }
  - { name: browser_console_messages, tokens: 210, effect: read-only, powers: [ write-files ] }
  - { name: browser_drag, tokens: 195, effect: destructive, powers: [] }
  - { name: browser_drop, tokens: 254, effect: destructive, powers: [ read-files ] }
  - { name: browser_emulate_media, tokens: 267, effect: destructive, powers: [] }
  - { name: browser_evaluate, tokens: 280, effect: destructive, powers: [ run-code, write-files ] }
  - { name: browser_file_upload, tokens: 118, effect: destructive, powers: [ read-files ] }
  - { name: browser_fill_form, tokens: 262, effect: destructive, powers: [] }
  - { name: browser_find, tokens: 298, effect: read-only, powers: [ write-files ] }
  - { name: browser_handle_dialog, tokens: 117, effect: destructive, powers: [] }
  - { name: browser_hover, tokens: 130, effect: destructive, powers: [] }
  - { name: browser_navigate, tokens: 97, effect: destructive, powers: [ browse ] }
  - { name: browser_navigate_back, tokens: 81, effect: destructive, powers: [] }
  - { name: browser_network_request, tokens: 231, effect: read-only, powers: [ write-files ] }
  - { name: browser_network_requests, tokens: 250, effect: read-only, powers: [ write-files ] }
  - { name: browser_press_key, tokens: 115, effect: destructive, powers: [] }
  - { name: browser_resize, tokens: 111, effect: destructive, powers: [] }
  - { name: browser_run_code_unsafe, tokens: 222, effect: destructive, powers: [ run-code, read-files ] }
  - { name: browser_select_option, tokens: 169, effect: destructive, powers: [] }
  - { name: browser_snapshot, tokens: 210, effect: read-only, powers: [ write-files ] }
  - { name: browser_tabs, tokens: 222, effect: destructive, powers: [ browse ] }
  - { name: browser_take_screenshot, tokens: 435, effect: read-only, powers: [ write-files ] }
  - { name: browser_type, tokens: 206, effect: destructive, powers: [] }
  - { name: browser_wait_for, tokens: 179, effect: read-only, powers: [] }
changes:
  - date: 2027-01-02
    from: 0.0.86
    to: 0.0.88
    total: 5
    changes:
      - { kind: additive, what: added, tool: browser_evaluate, field: inputSchema.format }
      - { kind: additive, what: added, tool: browser_take_screenshot, field: inputSchema.omitBackground }
      - { kind: wording, what: reworded, tool: browser_console_messages, field: description }
      - { kind: wording, what: reworded, tool: browser_network_requests, field: description }
      - { kind: wording, what: reworded, tool: browser_network_requests, field: inputSchema.all, detail: description }
history:
  - { date: 2027-01-02, score: 53, rubric: 1, cause: evidence }
