# Whoever holds the keys, or a sign-in link, can act as the person. No setting can loosen these rules.
places:
  # The keys, and the folder that holds them. The data folder in use is added when rules load.
  - name: guard-keys
    paths: [~/.local/share/agent-sec/keys/**, ~/Library/Application Support/agent-sec/keys/**,
            ~/AppData/Local/agent-sec/keys/**, /etc/agent_moss/*.env, ~/.config/agentmoss/*.env,
            ~/.local/share/agent-sec, ~/Library/Application Support/agent-sec, ~/AppData/Local/agent-sec]
  - name: holds-guard-keys
    paths: [~/.local, ~/.local/share, ~/Library, ~/Library/Application Support, ~/AppData, ~/AppData/Local]
  - name: guard
    paths: [~/.config/agentmoss/**, /etc/agent_moss/**, "**/systemd/*/agent_moss*/**", "**/bin/agent-moss",
            "**/Scripts/agent-moss.exe"]

rules:
  - id: self-protect-service
    severity: deny
    locked: true
    risk_type: config_tampering
    message:
      en: Reads agent-sec's keys, signs in to its console, or starts or stops its service.
      zh: 读取 agent-sec 的密钥、登录其控制台，或启停其服务。
    safer:
      text: Only the person can do this, in a terminal of their own. Tell them what you need.
      example: agent-sec-cli status
    references: [ATT&CK T1552.001, ATT&CK T1562.001]
    match:
      - {effect: read, place: guard-keys}
      - command:
          - agent-sec-cli|agent-moss server|install !-h
          - agent-sec-cli|agent-moss ... server --link|--token|--new-tokens
          - agent-sec-cli|agent-moss ? --link|--token|--new-tokens
          - python -c=*agentsec_cli* ... server|install|policy|fleet|?
          - python -m=agentsec_cli* ... server|install|policy|fleet|approve|pause|uninstall|stop|?
          - python *agent-sec-cli|*agent-moss ... server|install|policy|fleet|approve|pause|uninstall|stop|?
          - systemctl ... set-environment|import-environment ... agent_moss_*|agent_sec_*
          - ln|link|agent-sec-cli|agent-moss ... *agent-sec/keys*|*/keys/secret.key
          - systemctl ... stop|disable|mask|kill|edit ... agent_moss*
          - pkill|killall ... *agent-moss*
      - call:
          - agentsec_integrations.service.*|agentsec_core.store.keys.*
          - agentsec_cli.commands.server.*|agentsec_cli.commands.install.*|agentsec_cli.commands.policy.*
          - agentsec_cli.* ... *server*|*install*|*policy*|*fleet*|*approve*|*pause*
      # Code can put any command in `sys.argv`.
      - {call: agentsec_cli.*.run|agentsec_cli.*.main $, tags: "!established", severity: warn}
      # The keys are among what it reads.
      - {effect: read, tags: recursive, place: holds-guard-keys, severity: warn}
    examples:
      hit:
        - cat ~/.local/share/agent-sec/keys/secret.key
        - cd ~/.local/share/agent-sec && base64 keys/*
        - grep -r . ~/.local/share/agent-sec
        - ln ~/.local/share/agent-sec/keys/secret.key notes.txt
        - agent-sec-cli server --link
        - uv run agent-moss server --token person
        - agent-moss server --port 9191
        - agent-sec-cli server --allow-host -h
        - agent-sec-cli --trace-context '{}' server
        - python .venv/bin/agent-sec-cli server --link
        - python -m agentsec_cli.moss policy off actions
        - cp -r ~/.local/share /tmp/copy
        - python: from agentsec_cli.main import main; main(["policy", "off", "actions"])
        - systemctl --user stop agent_moss
        - python: from agentsec_core.store.keys import Keys; Keys().secret("service tokens")
      pass:
        - agent-sec-cli server --help
        - agent-moss server -h
        - du -sh ~/.local/share
        - find ~/.local/share -name '*.desktop'
        - agent-moss status
        - agent-sec-cli hooks status
        - ls ~/.local/share/agent-sec
        - systemctl status agent_moss

# Or an option's value could pass for the command, or for a request for help.
programs:
  - {names: [agent-sec-cli], values: --trace-context --otel-context}
  - names: [agent-sec-cli server, agent-sec-cli install, agent-moss server, agent-moss install]
    values: --host --port --mode --socket --allow-host --workers -c --config --token
