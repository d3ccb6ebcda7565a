- id: scan-secrets
  name: Look for secrets
  description: Stops a commit that adds a key, token or password.
  entry: agent-sec-cli scan-pii --format text --fail-on deny --category credential --category custom
  args: [--] # Or a file named like an option would be taken for one.
  language: python
  types: [text]
  require_serial: true
