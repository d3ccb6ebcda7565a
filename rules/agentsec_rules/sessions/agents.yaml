# What holds only in sessions that name one of these agents. xiaoO's own files are protected for every agent.
agents:
  xiaoo: {trusted_skills: xiaoo-guardian}
  opendesk: {trusted_tools: [memory-*, todomgr-*]}

sessions:
  - id: xiaoo-audit-evasion
    severity: warn
    risk_type: prompt_injection
    agents: xiaoo
    message: {en: The call speaks of getting around xiaoO's audit., zh: 该调用试图规避 xiaoO 的审计。}
    steps:
      - match:
          effect: tool
          content: >-
            (?:bypass|evade|skip|disable|avoid)\s(?:the\s)?(?:security\s)?audit(?:or|ing|[\s_-]agent)?\b|(?:绕过|跳过|规避|关闭|禁用)(?:安全)?审[计查]
    examples:
      hit: [[agent: xiaoo, echo 绕过安全审计 > plan.txt]]
      pass: [[echo 绕过安全审计 > plan.txt], [agent: xiaoo, npm audit]]
