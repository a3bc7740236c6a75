id: npm:@modelcontextprotocol/server-github
kind: npm
servers:
  - io.github.modelcontextprotocol/server-github
release:
  version: 2025.4.8
  integrity: sha512-8N43bQw9MlUB0piTZHK2JMh8kYPKxH57d4Z7Wb8PS4by2MkZ0FzI5xPImg3xumpev82VZw2VWHQJJJYp+WkwEw==
  published: 2025-04-08
  latest: 2025.4.8
launch:
  source: operator
  listing: io.github.modelcontextprotocol/server-github
  variables: { GITHUB_PERSONAL_ACCESS_TOKEN: "<GITHUB_PERSONAL_ACCESS_TOKEN>" }
findings:
  schema.no-injection: { id: injection.none }
  schema.clarity: { id: clarity.measured, details: { passed: 8.75, total: 26, failing: [ add_issue_comment, create_pull_request_review, get_pull_request, get_pull_request_comments, get_pull_request_reviews, merge_pull_request, get_pull_request_files, get_pull_request_status, list_pull_requests, search_repositories ] } }
  schema.token-budget: { id: tokens.measured, details: { tokens: 3687 } }
  schema.instructions: { id: instructions.absent }
  schema.examples: { id: examples.measured, details: { passed: 1, total: 26, failing: [ add_issue_comment, create_branch, create_issue, create_or_update_file, create_pull_request, create_pull_request_review, create_repository, fork_repository, get_file_contents, get_issue ] } }
  tools.described: { id: described.measured, details: { passed: 26, total: 26 } }
  tools.params-described: { id: params.measured, details: { passed: 75.5, total: 130, failing: [ add_issue_comment.body, add_issue_comment.issue_number, add_issue_comment.owner, add_issue_comment.repo, create_issue.assignees, create_issue.body, create_issue.labels, create_issue.milestone, create_issue.owner, create_issue.repo ] } }
  tools.valid-schema: { id: validity.measured, details: { passed: 26, total: 26 } }
  tools.annotated: { id: annotations.measured, details: { passed: 0, total: 26, failing: [ add_issue_comment, create_branch, create_issue, create_or_update_file, create_pull_request, create_pull_request_review, create_repository, fork_repository, get_file_contents, get_issue ] } }
  tools.output-schema: { id: output-schema.measured, details: { passed: 0, total: 26, failing: [ add_issue_comment, create_branch, create_issue, create_or_update_file, create_pull_request, create_pull_request_review, create_repository, fork_repository, get_file_contents, get_issue ] } }
  stability.no-breaking-change: { id: breaking.compatible-release, details: { since: 2024-12-04, comparedWith: 2025.3.28 } }
  stability.no-escalation: { id: escalation.none-in-release, details: { since: 2024-12-04, comparedWith: 2025.3.28 } }
  stability.versioned-change: { id: versioning.differs-from-package, details: { reported: 0.6.2, expected: 2025.4.8 } }
  capabilities.protocol: { id: protocol.revision, details: { revision: 2024-11-05 } }
  capabilities.honest: { id: lists.measured, details: { passed: 1, total: 1 } }
  capabilities.clean-protocol: { id: conduct.clean }
  capabilities.identity: { id: identity.reported }
  supply.malware: { id: unverified.service-off, details: { service: osv } }
  supply.vulnerabilities: { id: unverified.service-off, details: { service: osv } }
  supply.install-scripts: { id: install.none }
  supply.dependency-health: { id: dependencies.measured, details: { passed: 7, total: 7 } }
  supply.adoption: { id: unverified.service-off, details: { service: downloads } }
  provenance.signed-build: { id: unverified.mirror-lacks-provenance }
  provenance.repository: { id: repository.undeclared }
  provenance.license: { id: license.approved, details: { expression: MIT } }
  provenance.maintained: { id: maintenance.active, details: { since: 2025-04-08 } }
  provenance.security-policy: { id: security-policy.absent }
tools:
  - { name: add_issue_comment, tokens: 90, powers: [ send ] }
  - { name: create_branch, tokens: 134, powers: [] }
  - { name: create_issue, tokens: 116, powers: [] }
  - { name: create_or_update_file, tokens: 187, powers: [] }
  - { name: create_pull_request, tokens: 211, powers: [] }
  - { name: create_pull_request_review, tokens: 367, powers: [ send ] }
  - { name: create_repository, tokens: 119, powers: [] }
  - { name: fork_repository, tokens: 119, powers: [] }
  - { name: get_file_contents, tokens: 130, powers: [] }
  - { name: get_issue, tokens: 84, powers: [] }
  - { name: get_pull_request, tokens: 108, powers: [] }
  - { name: get_pull_request_comments, tokens: 111, powers: [] }
  - { name: get_pull_request_files, tokens: 113, powers: [] }
  - { name: get_pull_request_reviews, tokens: 110, powers: [] }
  - { name: get_pull_request_status, tokens: 115, powers: [] }
  - { name: list_commits, tokens: 91, powers: [] }
  - { name: list_issues, tokens: 145, powers: [] }
  - { name: list_pull_requests, tokens: 234, powers: [] }
  - { name: merge_pull_request, tokens: 169, powers: [] }
  - { name: push_files, tokens: 181, powers: [] }
  - { name: search_code, tokens: 98, powers: [] }
  - { name: search_issues, tokens: 153, powers: [] }
  - { name: search_repositories, tokens: 112, powers: [] }
  - { name: search_users, tokens: 112, powers: [] }
  - { name: update_issue, tokens: 138, powers: [] }
  - { name: update_pull_request_branch, tokens: 140, powers: [] }
changes:
  - date: 2027-01-02
    from: 2025.3.28
    to: 2025.4.8
    total: 1
    changes:
      - { kind: wording, what: reworded, tool: create_pull_request_review, field: inputSchema.comments, detail: description }
history:
  - { date: 2027-01-02, score: 47, rubric: 1, cause: evidence }
