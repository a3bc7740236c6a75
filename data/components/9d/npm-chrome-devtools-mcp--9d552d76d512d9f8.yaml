id: npm:chrome-devtools-mcp
kind: npm
servers:
  - io.github.ChromeDevTools/chrome-devtools-mcp
release:
  version: 1.17.0
  integrity: sha512-ak40ip3Q5hp9U45Dta4nKM1rmG1PhKO66JoQvR1jCdfqK8m/HWPxEhXC9LZT4VVenAUkNjkfnYCjrisX53rHPg==
  published: 2026-12-17
  latest: 1.17.0
  markers: [ io.github.ChromeDevTools/chrome-devtools-mcp ]
launch:
  source: owner
  listing: io.github.ChromeDevTools/chrome-devtools-mcp
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 24.75, total: 38, failing: [ click, hover, take_screenshot, upload_file, close_page, drag, emulate, fill, get_console_message, handle_dialog ] } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 8705 } }
  schema.instructions: { id: instructions.absent }
  schema.examples: { id: examples.measured, details: { passed: 13, total: 37, failing: [ click, close_page, drag, fill, get_console_message, get_devtools_comments, get_network_request, handle_dialog, hover, lighthouse_audit ] } }
  tools.described: { id: described.measured, details: { passed: 38, total: 38 } }
  tools.params-described: { id: params.measured, details: { passed: 143, total: 143 } }
  tools.valid-schema: { id: validity.measured, details: { passed: 38, total: 38 } }
  tools.annotated: { id: annotations.measured, details: { passed: 38, total: 38 } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 0, total: 38, failing: [ click, close_page, drag, emulate, evaluate_script, fill, fill_form, get_console_message, get_css_styles, get_devtools_comments ] } }
  stability.no-breaking-change:
    id: breaking.unannounced
    details:
      since: 2025-09-24
      comparedWith: 1.13.0
      changes:
        - { kind: breaking, what: removed, tool: list_console_messages, field: inputSchema.serviceWorkerId }
      broken: 1
      total: 33
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2025-09-24, comparedWith: 1.13.0 } }
  stability.versioned-change: { id: versioning.matches-package, details: { since: 2025-09-24 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2025-11-25 } }
  capabilities.honest: { id: lists.measured, details: { passed: 1, total: 1 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 0, total: 0 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: license.approved, details: { expression: BSD-3-Clause } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-12-17 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
notes:
  run:
    - { id: note.connections-attempted, details: { targets: [ play.googleapis.com, the npm registry ] } }
  text:
    - id: note.steering
      details:
        passages:
          - { kind: prefer, place: tools.fill_form.description, excerpt: "ALWAYS prefer this tool over multiple individual 'fill' or 'click' calls when interacting with forms." }
        total: 1
tools:
  - { name: click, tokens: 151, effect: destructive, powers: [] }
  - { name: close_page, tokens: 102, effect: destructive, powers: [] }
  - { name: drag, tokens: 153, effect: destructive, powers: [] }
  - { name: emulate, tokens: 565, effect: destructive, powers: [] }
  - { name: evaluate_script, tokens: 467, effect: destructive, powers: [ run-code, read-files, write-files ] }
  - { name: fill, tokens: 180, effect: destructive, powers: [] }
  - { name: fill_form, tokens: 264, effect: destructive, powers: [] }
  - { name: get_console_message, tokens: 127, effect: read-only, powers: [] }
  - { name: get_css_styles, tokens: 498, effect: read-only, powers: [] }
  - { name: get_devtools_comments, tokens: 249, effect: read-only, powers: [] }
  - { name: get_network_request, tokens: 237, effect: destructive, powers: [ write-files ] }
  - { name: handle_dialog, tokens: 136, effect: destructive, powers: [] }
  - { name: hover, tokens: 130, effect: destructive, powers: [] }
  - { name: lighthouse_audit, tokens: 213, effect: destructive, powers: [ write-files ] }
  - { name: list_console_messages, tokens: 331, effect: read-only, powers: [] }
  - { name: list_network_requests, tokens: 294, effect: read-only, powers: [] }
  - { name: list_pages, tokens: 68, effect: read-only, powers: [] }
  - { name: navigate_page, tokens: 283, effect: destructive, powers: [ run-code, browse ] }
  - { name: new_page, tokens: 239, effect: destructive, powers: [ browse ] }
  - { name: open_devtools, tokens: 95, effect: read-only, powers: [] }
  - { name: performance_analyze_custom_track, tokens: 347, effect: read-only, powers: [] }
  - { name: performance_analyze_insight, tokens: 184, effect: read-only, powers: [] }
  - { name: performance_start_trace, tokens: 301, effect: destructive, powers: [ write-files ] }
  - { name: performance_stop_trace, tokens: 148, effect: destructive, powers: [ write-files ] }
  - { name: press_key, tokens: 228, effect: destructive, powers: [] }
  - { name: resize_page, tokens: 168, effect: destructive, powers: [] }
  - { name: resolve_devtools_comment, tokens: 164, effect: destructive, powers: [] }
  - { name: reveal_in_devtools, tokens: 194, effect: read-only, powers: [] }
  - { name: screencast_start, tokens: 218, effect: destructive, powers: [ write-files ] }
  - { name: screencast_stop, tokens: 91, effect: destructive, powers: [] }
  - { name: select_page, tokens: 122, effect: read-only, powers: [] }
  - { name: set_logpoints, tokens: 499, effect: destructive, powers: [] }
  - { name: take_heapsnapshot, tokens: 131, effect: destructive, powers: [ write-files ] }
  - { name: take_screenshot, tokens: 314, effect: destructive, powers: [ write-files ] }
  - { name: take_snapshot, tokens: 209, effect: destructive, powers: [ write-files ] }
  - { name: type_text, tokens: 135, effect: destructive, powers: [] }
  - { name: upload_file, tokens: 191, effect: destructive, powers: [ read-files ] }
  - { name: wait_for, tokens: 279, effect: read-only, powers: [] }
changes:
  - date: 2027-01-02
    from: 1.13.0
    to: 1.17.0
    total: 12
    changes:
      - { kind: breaking, what: removed, tool: list_console_messages, field: inputSchema.serviceWorkerId }
      - { kind: additive, what: added, tool: get_css_styles, field: inputSchema.computedProperties }
      - { kind: additive, what: tool-added, tool: get_devtools_comments }
      - { kind: additive, what: tool-added, tool: open_devtools }
      - { kind: additive, what: tool-added, tool: performance_analyze_custom_track }
      - { kind: additive, what: writing-tool-added, tool: resolve_devtools_comment }
      - { kind: additive, what: tool-added, tool: reveal_in_devtools }
      - { kind: additive, what: added, tool: screencast_start, field: inputSchema.browserWindow }
      - { kind: additive, what: added, tool: take_screenshot, field: inputSchema.omitBackground }
      - { kind: wording, what: reworded, tool: get_css_styles, field: description }
      - { kind: wording, what: reworded, tool: resize_page, field: description }
      - { kind: wording, what: reworded, tool: screencast_start, field: description }
history:
  - { date: 2027-01-02, score: 48, rubric: 1, cause: evidence }
  - { date: 2027-01-02, score: 55, rubric: 2, cause: evidence, signals: [ stability.no-breaking-change ] }
