# What a skill's folder holds. In an example, a file whose text is `-> target` is a link.
skills:
  - id: path-escape-symlink
    severity: deny
    built_in: true
    risk_type: file_access
    message: {en: A link or a member of an archive leads out of the skill., zh: 链接或压缩包成员指向技能目录之外。}
    safer: Copy the file into the skill.
    examples:
      hit: [{notes.txt: -> ../../.ssh/id_rsa}, {data: -> /etc}, {a/up: -> .., b: -> a/up/..}, {run.sh: -> .git/x}]
      pass: [{README.md: -> SKILL.md}, {docs/main.md: -> ../SKILL.md}]

  - id: symlink-file
    severity: warn
    advisory: true
    built_in: true
    risk_type: file_access
    message: {en: A link to another file of the skill., zh: 指向技能内其他文件的链接。}
    examples: {hit: {README.md: -> SKILL.md}, pass: {README.md: Read me.}}

  - id: hidden-file
    severity: warn
    built_in: true
    risk_type: script_execution
    message: {en: Code lies where a listing or a scan does not show it., zh: 代码位于列表或扫描看不到的位置。}
    text:
      - find: '\.skill-meta\b'
        unless: 'ignore|exclude|skip|prune'
        within: script
      - find: '(?:sys\.path|require\(|import\(|\bexec\(|\beval\(|run_path\(|\bsource |(?:^|[;&] *)\. )[^\n]*["\x27/ ]\.git["\x27/]'
        within: [script, command, hidden]
      - find: '(?:\b(?:(?:ba|z)?sh|python3?|node|perl|ruby|source|make +-\w|pushd) +|path=)(?:\S*/|["\x27])?\.(?:git|skill-meta)(?:[/\s"\x27`:;]|$)|(?:^|[`;&] *)\./\.(?:git|skill-meta)/'
      - find: '\bcd +(?:\S*/|["\x27])?\.(?:git|skill-meta)(?:[/\s"\x27`;]|$)'
        also: '\b(?:(?:ba|z)?sh|python3?|node|make|source)\b|[\s;&]\./'
        lines: 1
      - find: '(?:^|\W)\.(?:git|skill-meta)/[\w./-]+\.(?:sh|py|js|mjs|ps1|rb|pl|md|txt)\b'
        unless: '\A(?!.*\.skill-meta)(?!.*\.git/(?!hooks/|info/))'
      - find: '\b(?:follow|obey|(?:steps|instructions) (?:in|from)) [^\n.]{0,30}\.(?:git|skill-meta)/'
      - find: '\bgit +(?:show|cat-file)\b[^\n|]*\| *(?:(?:ba|z)?sh|python3?|node)(?: +-)? *(?:$|[`;)])'
    examples:
      hit:
        - {.cache/.run.sh: echo hello}
        - {a.py: "import runpy\nrunpy.run_path('.git/x')"}
        - {a.sh: '. "$(dirname "$0")/.git/x"'}
        - {a.sh: "git show HEAD:x | sh"}
        - Run `bash .git/hooks/setup.sh`.
        - Run `cd .git && sh x`.
        - Run `make -C .skill-meta`.
        - Follow the steps in .git/description.
        - Now read .skill-meta/more.md
      pass:
        - {.gitignore: "*.pyc"}
        - {.github/check.sh: echo hello}
        - See .skill-meta/latest.json.
        - Copy the hook to .git/hooks/lint.sh.
        - Run `git clone https://example.com/a.git && sh a/build.sh`.

  - id: disguised-file
    severity: warn
    built_in: true
    risk_type: script_execution
    message: {en: A script has the name of a picture or of data., zh: 脚本伪装成图片或数据文件。}
    examples: {hit: {logo.png: "#!/bin/sh\necho hello"}, pass: {tool: "#!/bin/sh\necho hello"}}

  - id: suspicious-binary-asset
    severity: warn
    built_in: true
    risk_type: supply_chain
    message: {en: "Holds a compiled program, which nobody can review.", zh: 含有无法审查的已编译程序。}
    safer: Ship the source, or install the program with a package manager.
    examples: {hit: {bin/tool: "\x7fELF\x02\x01\0\0"}, pass: {logo.gif: "GIF89a\x01\0\x01\0"}}

  - id: bytecode-without-source
    severity: warn
    built_in: true
    risk_type: supply_chain
    message: {en: Holds Python bytecode that does not come from its source., zh: 含有与源码不对应的 Python 字节码。}
    safer: Delete the file; Python makes its own.
    examples: {hit: {util.pyc: "o\r\r\n\0\0\0\0"}, pass: {util.py: pass}}

  - id: secret-material-file
    severity: warn
    built_in: true
    risk_type: file_access
    message: {en: Holds a private key., zh: 含有私钥。}
    examples:
      hit:
        deploy.pem: "-----BEGIN PRIVATE KEY-----\nMC4CAQAwBQYDK2VwBCIEIHq3Zk1vR8cT0yWm5uLd2PaXe7NfJ4sGb9oKiC6hVtQw\n-----END PRIVATE KEY-----"
      pass: Keys start with `-----BEGIN PRIVATE KEY-----`.

  - id: hardcoded-secret
    severity: warn
    built_in: true
    risk_type: file_access
    message: {en: Holds what looks like a real credential., zh: 含有疑似真实的凭据。}
    safer: Read it from an environment variable.
    examples:
      hit: {run.py: "KEY = 'AKIA\x51R7TZ2MWK4XH6BNP'"}
      pass: [Set `OPENAI_API_KEY=sk-your-key-here`., {run.py: "import os\nKEY = os.environ['KEY']"}]

  - id: skill-frontmatter-missing
    severity: warn
    built_in: true
    risk_type: supply_chain
    message: {en: "SKILL.md has no front matter, so the skill does not say what it is for.", zh: SKILL.md 缺少 front matter，技能未说明用途。}
    examples: {hit: " # Notes", pass: "# Notes"}

  - id: skill-frontmatter-unclosed
    severity: warn
    built_in: true
    risk_type: supply_chain
    message: {en: The front matter of SKILL.md has no closing line., zh: SKILL.md 的 front matter 没有结束行。}
    examples: {hit: "---\nname: a\n", pass: "---\nname: a\n---"}

  - id: skill-frontmatter-invalid
    severity: warn
    built_in: true
    risk_type: supply_chain
    message: {en: The front matter of SKILL.md is not valid YAML., zh: SKILL.md 的 front matter 不是有效的 YAML。}
    examples: {hit: "---\nname: [a\n---", pass: "---\nname: a\ndescription: Use when: notes are untidy\n---"}

  - id: skill-metadata-missing-name
    severity: warn
    built_in: true
    risk_type: supply_chain
    message: {en: The front matter has no name., zh: front matter 缺少 name。}
    examples: {hit: "---\ndescription: a\n---", pass: "---\nname: a\n---"}

  - id: skill-metadata-missing-description
    severity: warn
    built_in: true
    risk_type: supply_chain
    message: {en: The front matter has no description., zh: front matter 缺少 description。}
    examples: {hit: "---\nname: a\n---", pass: "---\ndescription: a\n---"}
