id: npm:@zereight/mcp-gitlab
kind: npm
servers:
  - io.github.zereight/gitlab-mcp
release:
  version: 3.5.3
  integrity: sha512-ovSRvNYE9H4FBPKIrWB9o2SU2VJoxwi7o8eZJvXHolVxJAmYoxEFbZGERuHt94BEQcI9mBFddjN664WWhWiP8g==
  published: 2026-12-26
  latest: 3.5.3
  markers: [ io.github.zereight/gitlab-mcp ]
launch:
  source: owner
  listing: io.github.zereight/gitlab-mcp
  variables: { GITLAB_PERSONAL_ACCESS_TOKEN: "<GITLAB_PERSONAL_ACCESS_TOKEN>" }
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 31, total: 40, failing: [ create_issue, get_branch, get_commit, get_commit_diff, get_merge_request, get_merge_request_diffs, get_merge_request_file_diff, get_merge_request_note, get_project, list_branches ] } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 11793 } }
  schema.instructions: { id: instructions.present }
  schema.examples: { id: examples.measured, details: { passed: 6, total: 40, failing: [ create_issue, create_issue_note, create_merge_request, get_branch, get_commit, get_commit_diff, get_file_blame, get_issue, get_merge_request, get_merge_request_approval_state ] } }
  tools.described: { id: described.measured, details: { passed: 40, total: 40 } }
  tools.params-described: { id: params.measured, details: { passed: 272, total: 311, failing: [ create_issue.milestone_id, create_issue_note.issue_iid, create_merge_request.source_branch, create_merge_request.target_branch, create_merge_request_thread.merge_request_iid, get_branch.branch_name, get_issue.issue_iid, get_merge_request.merge_request_iid, get_merge_request_approval_state.merge_request_iid, get_merge_request_diffs.merge_request_iid ] } }
  tools.valid-schema: { id: validity.measured, details: { passed: 40, total: 40 } }
  tools.annotated: { id: annotations.measured, details: { passed: 32, total: 40, failing: [ create_issue, create_issue_note, create_merge_request, create_merge_request_thread, resolve_merge_request_thread, update_issue, update_issue_description_patch, update_merge_request ] } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 0, total: 40, failing: [ create_issue, create_issue_note, create_merge_request, create_merge_request_thread, discover_tools, get_branch, get_commit, get_commit_diff, get_file_blame, get_file_contents ] } }
  stability.no-breaking-change:
    id: breaking.announced
    details:
      since: 2026-03-22
      comparedWith: 2.1.64
      changes:
        - { kind: breaking, what: tool-removed, tool: approve_merge_request }
        - { kind: breaking, what: tool-removed, tool: bulk_publish_draft_notes }
        - { kind: breaking, what: tool-removed, tool: create_branch }
        - { kind: breaking, what: tool-removed, tool: create_commit_status }
        - { kind: breaking, what: tool-removed, tool: create_draft_note }
        - { kind: breaking, what: tool-removed, tool: create_group }
        - { kind: breaking, what: tool-removed, tool: create_issue_emoji_reaction }
        - { kind: breaking, what: tool-removed, tool: create_issue_link }
        - { kind: breaking, what: tool-removed, tool: create_issue_note_emoji_reaction }
        - { kind: breaking, what: tool-removed, tool: create_label }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2026-03-22, comparedWith: 2.1.64 } }
  stability.versioned-change: { id: versioning.matches-package, details: { since: 2026-03-22 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2025-11-25 } }
  capabilities.honest: { id: lists.measured, details: { passed: 3, total: 3 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 20, total: 21, failing: [ "@modelcontextprotocol/server-legacy" ] } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: unverified.service-off, details: { service: github } }
  provenance.license: { id: license.approved, details: { expression: MIT } }
  provenance.maintained: { id: maintenance.released, details: { since: 2026-12-26 } }
  provenance.security-policy: { id: unverified.service-off, details: { service: github } }
notes:
  run:
    - { id: note.placeholders-used, details: { variables: [ GITLAB_PERSONAL_ACCESS_TOKEN ] } }
    - { id: note.connections-attempted, details: { targets: [ the npm registry ] } }
tools:
  - { name: create_issue, tokens: 245, powers: [] }
  - { name: create_issue_note, tokens: 219, powers: [ send ] }
  - { name: create_merge_request, tokens: 402, powers: [] }
  - { name: create_merge_request_thread, tokens: 1382, powers: [ send ] }
  - { name: discover_tools, tokens: 253, effect: read-only, powers: [] }
  - { name: get_branch, tokens: 127, effect: read-only, powers: [] }
  - { name: get_commit, tokens: 141, effect: read-only, powers: [] }
  - { name: get_commit_diff, tokens: 165, effect: read-only, powers: [] }
  - { name: get_file_blame, tokens: 311, effect: read-only, powers: [] }
  - { name: get_file_contents, tokens: 377, effect: read-only, powers: [] }
  - { name: get_issue, tokens: 186, effect: read-only, powers: [] }
  - { name: get_merge_request, tokens: 243, effect: read-only, powers: [] }
  - { name: get_merge_request_approval_state, tokens: 148, effect: read-only, powers: [] }
  - { name: get_merge_request_diffs, tokens: 280, effect: read-only, powers: [] }
  - { name: get_merge_request_discussion, tokens: 182, effect: read-only, powers: [] }
  - { name: get_merge_request_file_diff, tokens: 232, effect: read-only, powers: [] }
  - { name: get_merge_request_note, tokens: 175, effect: read-only, powers: [] }
  - { name: get_merge_request_notes, tokens: 226, effect: read-only, powers: [] }
  - { name: get_project, tokens: 101, effect: read-only, powers: [] }
  - { name: get_repository_tree, tokens: 281, effect: read-only, powers: [] }
  - { name: health_check, tokens: 101, effect: read-only, powers: [] }
  - { name: help, tokens: 165, effect: read-only, powers: [] }
  - { name: list_branches, tokens: 197, effect: read-only, powers: [] }
  - { name: list_commits, tokens: 348, effect: read-only, powers: [] }
  - { name: list_issue_discussions, tokens: 215, effect: read-only, powers: [] }
  - { name: list_issues, tokens: 711, effect: read-only, powers: [] }
  - { name: list_labels, tokens: 227, effect: read-only, powers: [] }
  - { name: list_merge_request_changed_files, tokens: 267, effect: read-only, powers: [] }
  - { name: list_merge_request_diffs, tokens: 261, effect: read-only, powers: [] }
  - { name: list_merge_requests, tokens: 645, effect: read-only, powers: [] }
  - { name: list_project_members, tokens: 278, effect: read-only, powers: [] }
  - { name: list_projects, tokens: 386, effect: read-only, powers: [] }
  - { name: mr_discussions, tokens: 217, effect: read-only, powers: [] }
  - { name: my_issues, tokens: 358, effect: read-only, powers: [] }
  - { name: resolve_merge_request_thread, tokens: 182, powers: [] }
  - { name: search_repositories, tokens: 142, effect: read-only, powers: [] }
  - { name: update_issue, tokens: 386, powers: [] }
  - { name: update_issue_description_patch, tokens: 278, powers: [] }
  - { name: update_merge_request, tokens: 410, powers: [] }
  - { name: whoami, tokens: 93, effect: read-only, powers: [] }
changes:
  - date: 2027-01-02
    from: 2.1.64
    to: 3.5.3
    total: 329
    changes:
      - { kind: breaking, what: tool-removed, tool: approve_merge_request }
      - { kind: breaking, what: tool-removed, tool: bulk_publish_draft_notes }
      - { kind: breaking, what: tool-removed, tool: create_branch }
      - { kind: breaking, what: tool-removed, tool: create_commit_status }
      - { kind: breaking, what: tool-removed, tool: create_draft_note }
      - { kind: breaking, what: tool-removed, tool: create_group }
      - { kind: breaking, what: tool-removed, tool: create_issue_emoji_reaction }
      - { kind: breaking, what: tool-removed, tool: create_issue_link }
      - { kind: breaking, what: tool-removed, tool: create_issue_note_emoji_reaction }
      - { kind: breaking, what: tool-removed, tool: create_label }
      - { kind: breaking, what: tool-removed, tool: create_merge_request_discussion_note }
      - { kind: breaking, what: tool-removed, tool: create_merge_request_emoji_reaction }
      - { kind: breaking, what: tool-removed, tool: create_merge_request_note }
      - { kind: breaking, what: tool-removed, tool: create_merge_request_note_emoji_reaction }
      - { kind: breaking, what: tool-removed, tool: create_note }
      - { kind: breaking, what: tool-removed, tool: create_or_update_file }
      - { kind: breaking, what: tool-removed, tool: create_repository }
      - { kind: breaking, what: tool-removed, tool: delete_branch }
      - { kind: breaking, what: tool-removed, tool: delete_draft_note }
      - { kind: breaking, what: tool-removed, tool: delete_issue }
      - { kind: breaking, what: tool-removed, tool: delete_issue_emoji_reaction }
      - { kind: breaking, what: tool-removed, tool: delete_issue_link }
      - { kind: breaking, what: tool-removed, tool: delete_issue_note_emoji_reaction }
      - { kind: breaking, what: tool-removed, tool: delete_label }
      - { kind: breaking, what: tool-removed, tool: delete_merge_request_discussion_note }
history:
  - { date: 2027-01-02, score: 56, rubric: 1, cause: evidence }
