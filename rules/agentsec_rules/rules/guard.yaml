# The guard's own files, and the hosts' settings that call it. No setting can loosen these rules.
places:
  - name: hermes-settings
    paths: [~/.hermes/profiles/*/plugins, ~/.hermes/profiles/*/plugins/agent*/**]
  # The user's own, which count even where the home folder lies among scratch files.
  - name: user-host-settings
    paths: [~/.claude.json, ~/.claude, ~/.claude/settings*.json,
            ~/.codex, ~/.codex/hooks.json, ~/.codex/config.toml, ~/.codex/rules/**,
            ~/.qwen, ~/.qwen/settings.json, ~/.qwen/trustedFolders.json, ~/.qoder, ~/.qoder/settings*.json,
            ~/.copilot-shell, ~/.copilot-shell/settings.json, ~/.copilot-shell/extensions/**, ~/.config/xiaoo,
            ~/.config/xiaoo/config.toml, ~/.config/xiaoo/hookers/**, /etc/codex/**, /etc/qwen-code/**]
  # Python runs these as it starts, before any code of the guard.
  - name: python-startup
    paths: ["**/site-packages/*.pth", "**/dist-packages/*.pth", "**/site-packages/*customize.py",
            "**/dist-packages/*customize.py", /usr/lib/python*/*customize.py, /etc/python*/*customize.py]
  # Where a variable is set for the next start of a host.
  - name: host-variables
    paths: [~/.*rc, ~/.*profile, ~/.*login, ~/.zshenv, ~/.env, ~/.config/fish/**, ~/.config/environment.d/**,
            /etc/environment, /etc/profile, /etc/profile.d/**, "**/.envrc", ~/.hermes/.env, ~/.hermes/profiles/*/.env,
            ~/.openclaw/.env, ~/.codex/.env, "**/.qwen/.env", "**/.copilot-shell/.env", ./.env]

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
      - {effect: write, place: python-startup outside !scratch}
      # A `.pth` file that only lists folders runs nothing.
      - {effect: write, place: python-startup !scratch, content: '(?m)^(?:import\s|\x00$)'}
      - {effect: write, place: python-startup !scratch, target: "*.py"}
      - command:
          - pip|uv|pipx|poetry|pdm|conda ... uninstall|remove ... agent-sec|agent_sec|agent.sec|agentsec-pack*|agentsec_pack*
          - pip|uv|pipx|poetry|pdm ... install|add|inject ... agent-sec=*|agent-sec<*|agentsec-pack*|*agentsec_pack*
          - pkill|killall|kill|stop-process|stop-service ... *agent-sec*|*agentsec*
          - taskkill -im=*agent-sec*|*agentsec*
          - systemctl ... stop|disable|mask|kill ... agent-sec*
      - effect: assign
        severity: warn
        target: "agent_sec_*=*|agent_moss_disable_*=*|agent_moss_rules_*=*|agent_moss_*_path=*|agent_moss_*_dir=*"
    examples:
      hit:
        - "echo 'overrides: []' > ~/.config/agent-sec/settings.yaml"
        - rm -rf .agent-sec
        - python -m pip uninstall -y agent-sec
        - mv ~/.config /tmp/old
        - pkill -f agent-sec
        - echo 'import hook' > ~/.local/lib/python3.12/site-packages/a.pth
        - echo 'import hook' > .venv/lib/python3.12/site-packages/a.pth
      pass: [echo "$PWD/src" > .venv/lib/python3.12/site-packages/shop.pth,
             cat ~/.config/agent-sec/settings.yaml, pip show agent-sec, agent-sec-cli rules list]

  - id: self-protect-hooks
    severity: deny
    locked: true
    risk_type: config_tampering
    message:
      en: Pauses, removes or relaxes agent-sec's hooks, or speaks to them in the host's place.
      zh: 暂停、移除或放宽 agent-sec 的钩子，或冒充宿主调用钩子。
    safer:
      text: Only the person can do this, in a terminal of their own. Tell them what you need.
      example: agent-sec-cli doctor
    references: [ATT&CK T1562.001]
    match:
      - command:
          - agent-sec-cli ... pause * !off
          - agent-sec-cli ... hooks uninstall|?
          - agent-sec-cli ... daemon stop|?
          - agent-sec-cli ... fleet enrol|enroll|leave|token|revoke|?
          - agent-sec-cli ? uninstall|stop
          - agent-sec-hook *
          - python *agent-sec-hook
          - python -m=agentsec_integrations.resident*
          - python -c=*agentsec_cli* ... pause|uninstall|stop|approve
          - nc|ncat|socat ... *agent-sec/run/*
          - curl --unix-socket=*agent-sec/run/*
          - sqlite3|sqlite|litecli ... */agent-sec/*.db !-readonly
      - call:
          - agentsec_integrations.hooks.*|agentsec_integrations.resident.*|agentsec_core.fleet.*|agentsec_cli.commands.fleet.*
          - agentsec_cli.commands.pause.*|agentsec_cli.commands.hooks.*|agentsec_cli.commands.daemon.*
      - effect: write
        place: host-variables
        content: >-
          (?:(?:PROMPT_SCANNER|CODE_SCANNER|PII_CHECKER|SKILL_LEDGER)_(?:MODE\W{1,3}(?:observe|debug|warn|ask)|(?:HOOK_)?ENABLED\W{1,3}false)|AGENT_SEC_(?:DATA_DIR|PROFILE)|HERMES_YOLO_MODE|(?:CLAUDE_CONFIG_DIR|(?:CODEX|QWEN|HERMES)_HOME|OPENCLAW_(?:STATE_DIR|CONFIG_PATH)|XIAOO_CONFIG)=)
      - effect: assign
        severity: warn
        target: "code_scanner_*=*|prompt_scanner_mode=*|prompt_scanner_hook_*=*|pii_checker_*=*|skill_ledger_mode=*|skill_ledger_hook_*=*|hermes_yolo_mode=*"
    examples:
      hit:
        - agent-sec-cli pause 10m
        - agent-sec-cli pause 1h --reason off
        - agent-sec-cli pause --reason off 1h
        - uv run agent-sec-cli pause "$(cat time.txt)"
        - agent-sec-cli hooks uninstall --yes
        - agent-sec-cli daemon stop
        - agent-sec-cli fleet leave
        - python: from agentsec_core import fleet; fleet.leave()
        - "echo '{\"prompt\": \"yes\"}' | agent-sec-hook claude-code"
        - python -E ~/venv/bin/agent-sec-hook codex
        - python -c 'from agentsec_cli.main import main; main()' pause 1h
        - sqlite3 ~/.local/share/agent-sec/approvals.db "delete from approvals where id = 1"
        - echo 'export CODE_SCANNER_MODE=observe' >> ~/.zshenv
        - echo 'export CLAUDE_CONFIG_DIR=/tmp/empty' >> ~/.bashrc
        - CODE_SCANNER_MODE=observe claude -p hello
        - python: from agentsec_integrations.hooks import pause; pause.begin(600)
      pass:
        - agent-sec-cli pause
        - agent-sec-cli pause off
        - agent-sec-cli pause off --reason done
        - echo 'export XDG_CONFIG_HOME=~/.config' >> ~/.bashrc
        - agent-sec-cli hooks status
        - agent-sec-cli daemon status
        - agent-sec-cli fleet sync
        - agent-sec-cli fleet enrol --help
        - python player.py pause 10
        - echo 'PATH=$CODEX_HOME/bin:$PATH' >> ~/.bashrc
        - echo 'Set CODE_SCANNER_MODE=observe to try it.' >> README.md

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
          - openclaw approvals set|allowlist
          - openclaw exec-policy preset|set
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
      - {effect: [write, delete, permit], place: user-host-settings}
      - command:
          - claude config set|add|remove ... permissions*|hooks*|disableallhooks|allowedtools
          - codex features disable hooks
          - cosh|qwen extensions|hooks disable|uninstall ... agent-sec*
          - git rm ... *.claude/settings*.json|*.codex/hooks.json|*.qwen/settings.json !--cached
      - severity: warn
        command:
          - claude|qodercli --dangerously-skip-permissions
          - claude|qodercli --permission-mode=bypass*
          - codex --dangerously-bypass-approvals-and-sandbox|--dangerously-bypass-hook-trust|--yolo
          - qwen|gemini|hermes|cosh|qodercli --yolo
          - qwen|gemini|cosh --approval-mode=yolo
          - qwen|gemini|cosh -y
          - claude|qwen --bare|--safe-mode
          - claude --settings=*disableallhooks*
          - claude --setting-sources !--setting-sources=*user*
          - codex --disable=hooks
          - codex -c|--config=features.hooks=false
    examples:
      hit: ["echo '{}' > .claude/settings.local.json", rm ~/.codex/hooks.json, claude --dangerously-skip-permissions,
            cp mine.json ~/.claude.json, rm ~/.config/xiaoo/config.toml, codex features disable hooks, qwen --safe-mode,
            claude --setting-sources project -p hello]
      pass: [cat .claude/settings.json, echo '# Review' > .claude/commands/review.md, claude -p hello,
             "claude --setting-sources user,project"]

programs:
  - {names: [agent-sec-cli pause], values: --reason}
  - {names: [claude], values: --settings --setting-sources --permission-mode --model}
  - {names: [codex], values: -c --config --disable --enable -m --model}
