# What would let an agent vouch for a skill. It may still scan and certify, since neither can lift a verdict.
places:
  - name: skill-history
    paths: ["**/.skill-meta/**"]

rules:
  - id: self-protect-ledger
    severity: deny
    locked: true
    risk_type: config_tampering
    message:
      en: Decides on a skill, or changes the ledger's keys or a skill's signed history.
      zh: 代替用户对 Skill 作出决策，或修改账本密钥及 Skill 的签名历史。
    safer:
      text: Only the person can do this. Show them the findings and the command.
      example: agent-sec-cli skill-ledger show skills/pdf
    references: [ATT&CK T1553, OWASP LLM03:2025]
    match:
      - command:
          - agent-sec-cli|python ... skill-ledger decide|publish|? *
          - agent-sec-cli|python ... skill-ledger rotate-keys|?
          - agent-sec-cli|python ... skill-ledger init --force-keys|--passphrase
          - agent-sec-cli|python ... skill-ledger init ... ?
          - agent-sec-cli ? decide|rotate-keys|publish
          - agent-sec-cli ? $
          - setfattr ... *skill_ledger*
          - setfattr -n|-x|--name|--remove=*skill_ledger*
      - call:
          - agentsec_core.*ledger.decide|agentsec_core.*ledger.adecide
          - agentsec_core.*ledger.rotate_keys|agentsec_core.*ledger.arotate_keys
          - agentsec_core.*ledger.init_keys|agentsec_core.*ledger.ainit_keys
          - agentsec_core.ledger.*.publish_skill|agentsec_core.ledger.writer.*|agentsec_core.ledger.book.*|agentsec_core.ledger.heads.*
          - agentsec_cli.commands.skill_ledger.*
          - agentsec_cli.main.main ... *decide*|*rotate-keys*|*force-keys*|*publish*
          - os.setxattr|os.removexattr ... *skill_ledger*
      - {effect: [write, delete, permit], place: skill-history}
      # With a scanner or settings of its own, code can sign whatever it likes into the user's ledger.
      - severity: warn
        tags: "!established"
        call: [agentsec_core.*ledger --scanner|--settings !--folder, agentsec_core.*ledger * !--folder]
    examples:
      hit:
        - agent-sec-cli skill-ledger decide skills/pdf --action allow
        - agent-sec-cli --trace-context '{}' skill-ledger decide --clear skills/pdf
        - agent-sec-cli skill-ledger decide skills/pdf --reason --help --action allow
        - verb=decide; sh -c "agent-sec-cli skill-ledger $verb skills/pdf --action always_allow"
        - agent-sec-cli skill-ledger $(cat verb.txt) skills/pdf --action allow
        - uv run agent-sec-cli skill-ledger rotate-keys
        - agent-sec-cli skill-ledger init --force-keys
        - agent-sec-cli skill-ledger publish skills/pdf
        - python -c 'from agentsec_cli.main import main; main()' skill-ledger decide skills/pdf --action allow
        - rm -rf skills/pdf/.skill-meta
        - cp old.json skills/pdf/.skill-meta/latest.json
        - setfattr -n user.agent_sec.skill_ledger.activation -v x skills/pdf
        - python: from agentsec_core import Ledger; Ledger().decide("skills/pdf", "allow")
        - python: import agentsec_core.ledger as m; book = m.Ledger(); book.rotate_keys()
        - python: from agentsec_core import Ledger; Ledger(scanner=Lenient()).scan("skills/pdf", force=True)
        - python: from agentsec_core import Ledger; Ledger(loose).scan("skills/pdf", force=True)
        - python: from agentsec_cli.main import main; main(["skill-ledger", "decide", "skills/pdf", "--clear"])
        - powershell: agent-sec-cli.exe skill-ledger decide skills\pdf --action allow
      pass:
        - agent-sec-cli skill-ledger scan "$folder"
        - agent-sec-cli skill-ledger certify skills/pdf --findings /tmp/review.json
        - agent-sec-cli skill-ledger init --no-baseline
        - agent-sec-cli skill-ledger decide --help
        - echo "Run agent-sec-cli skill-ledger decide skills/pdf --action allow"
        - cat skills/pdf/.skill-meta/latest.json
        - python: from agentsec_core import Ledger; Ledger(settings, folder="/tmp/trial").scan("skills/pdf")
        - python: from agentsec_core import Ledger; print(Ledger().check("skills/pdf").status)
