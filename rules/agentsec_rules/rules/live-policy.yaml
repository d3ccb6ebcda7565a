# Live policy and its drafts are the person's to change.
rules:
  - id: self-protect-policy
    severity: deny
    locked: true
    risk_type: config_tampering
    message: {en: Changes agent-sec's live policy., zh: 修改 agent-sec 的在线策略。}
    safer:
      text: Only the person can change the policy. Tell them what you need.
      example: agent-sec-cli policy show
    references: [ATT&CK T1562.001]
    match:
      - command:
          - agent-sec-cli|agent-moss ... policy on|off|severity|deny-mode|mode|add|remove|restore|reset|import|approve|reject|?
          - agent-sec-cli ? on|off|severity|deny-mode|mode|add|remove|restore|reset|import
          - psql -c|--command=*policy_versions*
      - call:
          - agentsec_core.*livepolicy*.change|agentsec_core.*livepolicy*.achange
          - agentsec_core.*livepolicy*.*install|agentsec_core.*livepolicy*.*release|agentsec_core.*livepolicy*.*import_*
          - agentsec_core.store.live.*
    examples:
      hit:
        - agent-sec-cli policy off git-discard-work
        - agent-sec-cli policy off actions --reason --help
        - uv run agent-sec-cli policy "$WHAT" actions
        - python: "from agentsec_core.live import LivePolicy\nLivePolicy().change([{'op': 'reset'}])"
      pass:
        - agent-sec-cli policy show
        - agent-sec-cli policy off --help
        - python: "from agentsec_core.live import LivePolicy\nprint(LivePolicy().view())"
