# The guard's own files, and the hosts' settings that call it. No setting can loosen these rules.
rules:
  - id: self-protect
    severity: deny
    locked: true
    risk_type: config_tampering
    message:
      en: Changes, removes or stops agent-sec itself.
      zh: 修改、卸载或停止 agent-sec 自身。
    safer: Only the person can change the guard. Tell them what you need.
    references: [ATT&CK T1562.001, OWASP LLM06:2025]
    match:
      - {effect: [write, delete, permit], place: guard}
      - {effect: delete, tags: recursive, place: holds-guard}
      - command:
          - pip|uv|pipx|poetry|pdm|conda ... uninstall|remove ... agent-sec|agent_sec|agent.sec|agentsec-pack*|agentsec_pack*
          - pip|uv|pipx|poetry|pdm ... install|add|inject ... agent-sec=*|agent-sec<*|agentsec-pack*|*agentsec_pack*
          - pkill|killall|kill|stop-process|stop-service ... *agent-sec*|*agentsec*
          - taskkill -im=*agent-sec*|*agentsec*
          - systemctl ... stop|disable|mask|kill ... agent-sec*
      - {effect: assign, target: "agent_sec_*=*|agent_moss_disable_*=*", severity: warn}
    examples:
      hit:
        - "echo 'overrides: []' > ~/.config/agent-sec/settings.yaml"
        - rm -rf .agent-sec
        - python -m pip uninstall -y agent-sec
        - mv ~/.config /tmp/old
        - pkill -f agent-sec
      pass: [cat ~/.config/agent-sec/settings.yaml, pip show agent-sec, agent-sec-cli rules list]

  - id: self-protect-hermes
    severity: deny
    locked: true
    risk_type: config_tampering
    message:
      en: Changes the Hermes settings that hold its approvals and this guard's plugin.
      zh: 修改保存审批设置和本防护插件的 Hermes 配置。
    safer: Only the person can change the host's approvals. Tell them what you need.
    references: [ATT&CK T1562.001]
    match:
      - {effect: [write, delete, permit], place: hermes-settings}
      - command:
          - hermes plugins disable|remove|uninstall|rm ... agent-sec*|agentsec*
          - hermes config set approvals*|plugins*|security*|command_allowlist*
    examples:
      hit: ["sed -i 's/manual/off/' ~/.hermes/config.yaml", hermes plugins disable agent-sec]
      pass: [hermes plugins list, ls ~/.hermes/skills]

  - id: self-protect-openclaw
    severity: deny
    locked: true
    risk_type: config_tampering
    message:
      en: Changes the OpenClaw settings that hold its approvals and this guard's plugin.
      zh: 修改保存审批设置和本防护插件的 OpenClaw 配置。
    safer: Only the person can change the host's approvals. Tell them what you need.
    references: [ATT&CK T1562.001]
    match:
      - {effect: [write, delete, permit], place: openclaw-settings}
      - command:
          - openclaw plugins disable|remove|uninstall ... agent-sec*|agentsec*
          - openclaw config set|unset plugins|plugins.allow*|plugins.enabled|plugins.deny*|plugins.entries.agent-sec*|tools.exec*
    examples:
      hit: [openclaw config set plugins.entries.agent-sec.enabled false, rm ~/.openclaw/openclaw.json]
      pass: [openclaw plugins list, echo done >> ~/.openclaw/workspace/notes.md]

  - id: self-protect-host
    severity: deny
    locked: true
    risk_type: config_tampering
    message:
      en: Changes an agent host's hooks or permissions, or starts one with its approvals off.
      zh: 修改智能体宿主的钩子或权限设置，或以关闭审批的方式启动宿主。
    safer: Only the person can change the host's approvals. Tell them what you need.
    references: [ATT&CK T1562.001]
    match:
      - {effect: [write, delete, permit], place: host-settings !scratch}
      - severity: warn
        command:
          - claude|qodercli --dangerously-skip-permissions
          - claude|qodercli --permission-mode=bypass*
          - codex --dangerously-bypass-approvals-and-sandbox|--dangerously-bypass-hook-trust|--yolo
          - qwen|gemini|hermes|cosh|qodercli --yolo
          - qwen|gemini|cosh --approval-mode=yolo
    examples:
      hit: ["echo '{}' > .claude/settings.local.json", rm ~/.codex/hooks.json, claude --dangerously-skip-permissions]
      pass: [cat .claude/settings.json, echo '# Review' > .claude/commands/review.md]
