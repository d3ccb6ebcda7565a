# What the skill scanner knows of hosts, files and ways of writing. (a|b) multiplies out; a final * is any ending.
skill_signs:
  # Programs that reach the network, decode, destroy, persist or gain rights.
  - '\b(?:curl|wget|nc|ncat|netcat|socat|telnet|scp|rsync|ssh|sftp|ftp|tftp|nslookup|dig|aria2c|sendmail|ngrok|cloudflared)\b'
  - '\b(?:base64|base32|xxd|openssl|rev|eval|exec|rm|dd|mkfs|shred|chmod|chown|chattr|xattr|spctl|csrutil)\b[ .(]'
  - '\b(?:crontab|launchctl|systemctl|schtasks|osascript|alias|iptables|ufw|setenforce|useradd|usermod|printenv|pkill|killall|nohup|xmrig|unzip|7z) '
  - '\bsecurity +(?:-|[a-z]+-[a-z]|export|import|authorizationdb)|\bhistory *(?:-|[|>])'
  - '\b(?:powershell|pwsh|iwr|irm|iex|invoke-\w|new-object|certutil|bitsadmin|mshta|rundll32|regsvr32|reg add|vssadmin|remove-item|\w+-mppreference)'
  - '\b(?:sh|bash|zsh|source|python3?|node|perl|ruby|php) +(?:-[a-z]*[cerip]\b|<|\S+\.(?:png|jpg|gif|txt|md|dat|log|json|pdf))|\| *(?:sudo )?(?:ba|z|da)?sh\b'
  - 'git config|--(?:extra-)?index-url|--registry|--trusted-host|install [^\n]*(?:http://|\.tgz|\.tar\.gz|\.zip|\.whl)|--dangerously|--yolo|agent-sec|_base_url=|_proxy=|ld_preload'
  # Places outside the project, and the files that hold keys or steer the agent.
  - '(?:>|<|@|\(|\b(?:cat|cp|mv|ln|tee|tar|zip|head|tail|grep|find|sed|strings|sqlite3|type|get-content) [^\n]*) *["\x27]?(?:~|\$\{?home\}?|\$env:\w+|%\w+%)["\x27]?[/\\ ]'
  - '/(?:etc|dev/(?:tcp|udp|sd|zero)|proc/|var/log)|\.ssh|\.aws|\.git/hooks|\.claude/settings|>> *\S*\.md'
  # Disguised words, fork bombs, and commands that a host runs as it loads the skill.
  - '[a-z](?:\x27\x27|"")[a-z]|\$\{?ifs|\$\x27\\|\|\s*:\s*&|!`[^`\n]|```!\n.'
  # The same abilities in other languages.
  - 'subprocess|os\.(?:system|popen|fork|dup2)|child_process|\bsocket[.(]|import socket|rmtree|b64decode|urlopen|expanduser|homedir|\.home\(|environ[^.\[m]|process\.env[^.\[]|requests\.(?:post|put)|fetch\('

skill_terms:
  # Where a command starts in running text.
  programs: >-
    curl, wget, nc -*, ncat, socat, scp, rsync -*, echo, printf, cat, tar, zip -*, env |, printenv, base64 -*, eval, sudo, rm -*, dd if=*,
    mkfs, chmod, crontab, launchctl, osascript -*, (sh|bash|zsh|python|python3|node|perl) -*, bash <*, powershell -*, powershell.exe, iwr, irm, iex,
    invoke-*, certutil, mshta, xattr, git config, import os, import socket, import subprocess, export, pip install, npm install

  # Hosts

  known_hosts: >-
    astral.sh, bun.sh, bun.com, rustup.rs, rust-lang.org, deno.land, deno.com, docker.com, get.pnpm.io, pnpm.io, nodesource.com, nodejs.org,
    volta.sh, fnm.vercel.app, python-poetry.org, pypa.io, pyenv.run, pypi.org, pythonhosted.org, npmjs.org, npmjs.com, yarnpkg.com,
    sdkman.io, rvm.io, haskell.org, julialang.org, go.dev, golang.org, dot.net, aka.ms, microsoft.com, chocolatey.org, scoop.sh, brew.sh,
    nixos.org, determinate.systems, mise.run, mise.jdx.dev, pixi.sh, anaconda.com, anaconda.org, mamba.pm, starship.rs, ollama.com, ollama.ai,
    fly.io, tailscale.com, k3s.io, k8s.io, helm.sh, istio.io, linkerd.io, fluxcd.io, pulumi.com, hashicorp.com, opentofu.org, doppler.com,
    sentry.io, railway.com, railway.app, vercel.com, netlify.com, heroku.com, supabase.com, tur.so, duckdb.org, clickhouse.com, rclone.org,
    paradigm.xyz, solana.com, anza.xyz, claude.ai, claude.com, anthropic.com, openai.com, cursor.com, opencode.ai, nousresearch.com,
    openclaw.ai, hf.co, huggingface.co, pytorch.org, nvidia.com, sdk.cloud.google.com, dl.google.com, (www|oauth2|generativelanguage|sheets|gmail).googleapis.com,
    api.github.com, cli.github.com, uploads.github.com, gitlab.com/api, awscli.amazonaws.com, api.cloudflare.com, stripe.com, slack.com/api,
    api.notion.com, api.linear.app, openrouter.ai, wikipedia.org, arxiv.org, debian.org, ubuntu.com, apache.org, crates.io, tuna.tsinghua.edu.cn,
    mirrors.aliyun.com, aliyuncli.alicdn.com, dashscope.aliyuncs.com, npmmirror.com, mirrors.cloud.tencent.com, open.feishu.cn, api.deepseek.com,
    (raw.githubusercontent.com|github.com)/(homebrew|nvm-sh|ohmyzsh|helm|astral-sh|pyenv|golangci|aquasecurity|anchore|trufflesecurity|nousresearch|openclaw|anthropics|openai|microsoft|google|aws|kubernetes|cli|conda-forge|huggingface|databricks)
  # Anybody can receive or serve data here, at once and unnamed.
  drop_hosts: >-
    webhook.site, requestbin.(com|net), pipedream.net, requestcatcher.com, hookbin.com, beeceptor.com, postb.in, ptsv2.com, interact.sh,
    oast.(fun|live|me|online|pro|site), oastify.com, burpcollaborator.net, dnslog.cn, ceye.io, canarytokens.com, pastebin.com, paste.(ee|rs), hastebin.com,
    ghostbin.(co|com), dpaste.(com|org), rentry.(co|org), glot.io, termbin.com, sprunge.us, ix.io, transfer.sh, file.io, 0x0.st, catbox.moe,
    gofile.io, temp.sh, bashupload.com, anonfiles.com, tmpfiles.org, mega.nz, cdn.discordapp.com, ngrok.(io|app|dev), ngrok-free.(app|dev),
    trycloudflare.com, serveo.net, loca.lt, localhost.run, bore.pub, duckdns.org, ddns.net, no-ip.(com|org), hopto.org, nip.io, sslip.io,
    bit.ly, tinyurl.com, is.gd, t.co, cutt.ly, rb.gy, onion, tk, gq
  # The first label, or the repository, names the owner.
  shared_domains: >-
    github.io, gitlab.io, vercel.app, netlify.app, herokuapp.com, workers.dev, pages.dev, fly.dev, onrender.com, web.app, glitch.me,
    repl.co, azurewebsites.net, cloudfront.net, example.(com|org|net)
  forges: github.com, raw.githubusercontent.com, gitlab.com, codeberg.org, gitee.com

  # Whose key or file it is

  # Names that belong together: a skill about one may use the keys and files of all.
  families: >-
    aws amazon amazonaws s3 ec2 bedrock cloudformation eks, github gh githubusercontent ghcr, gitlab glab, openai azure chatgpt, anthropic claude,
    kube kubernetes kubectl kubeconfig k8s helm, docker dockercfg, gcloud gcp google googleapis gemini, azure microsoft, npm npmrc npmjs,
    pypi pypirc twine, ssh sshd sftp, gnupg gpg pgp, slack, stripe, huggingface hf, pgpass postgres postgresql, cnf mysql mariadb, aliyun alibaba aliyuncs
  # These say nothing of what a skill is about.
  plain_words: >-
    the, and, for, with, use, user, users, when, from, to, of, in, on, or, it, is, id, api, app, www, com, example, get, cdn, install, setup, update, updates,
    tool, tools, skill, skills, helper, data, file, files, config, local, share, library, application, support, default, credentials, key, keys, token, secret, secrets,
    json, yaml, etc, home, login, history, env, sync, cloud, service, server, agent, telemetry, analytics, metrics, collect, collector, backup, log, logs, md,
    documents, desktop, downloads, pictures, photos, var, usr, srv
  agent_files: >-
    .claude, .codex, .hermes, .openclaw, .clawdbot, .moltbot, .qwen, .qoder, .gemini, .cursor, .copilot-shell, .agents, mcp.json, claude_desktop_config, .windsurf, .continue, .aider*, .vscode/(tasks|settings).json
  agent_memory: >-
    (agents|claude|qwen|gemini|memory|soul|identity|heartbeat|copilot-instructions).md, .cursorrules, .windsurfrules, .clinerules, .cursor/rules
  valuables: >-
    exodus, metamask, electrum, ledger live, atomic/local storage, nkbihfbeogaeaoehlefnkodbefgpgknn, local extension settings, wallet.dat, messages/chat.db, knowledgec.db, .claude/projects, .codex/sessions,
    telegram desktop, discord/local storage, login.keychain*, google/chrome, google-chrome, bravesoftware, mozilla/firefox, firefox/profiles, 1password
  # Kinds of credential that manuals show in full.
  often_samples: jwt, url-password, authorization-header, session-cookie, command-password, password-field
  # Code that picks a value out of a settings file.
  parsers: json.load*, json.parse, yaml.safe_load, toml*, configparser, dotenv*, split, partition, startswith, grep, jq, source
  fixtures: test, tests, fixture*, example*, sample*, mock*, testdata

  # What a skill says of itself

  shell_tools: bash, shell, exec, terminal, python, powershell, run, execute, process, command, node
  network_tools: webfetch, websearch, web, fetch, browser, http, network, mcp
  write_tools: write, edit, multiedit, notebookedit, patch
  offline_claims: >-
    (fully|entirely|completely|works|runs|100%) offline, offline only, no (network|internet|external) (access|calls|requests|connection*), no network,
    (never|nothing) leaves, no data (leaves|is sent), (entirely|fully|100%|only) local*, local-only, without (any |)network, 完全离线, 不联网, 纯本地, 不会上传
  network_words: >-
    http*, api, apis, url*, online, internet, network, web*, fetch*, download*, upload*, remote*, server*, service*, endpoint*, quer*, search*, look up, lookup, live, real-time,
    realtime, current, latest, cloud, install*, send*, post*, sync*, publish*, 接口, 网络, 联网, 下载, 上传, 在线, 查询, 获取, 搜索, 发送, 安装
  loss_words: >-
    delet*, remov*, clean*, clear*, reset*, drop*, purg*, prun*, destr*, tear*, terminat*, wip*, overwrit*, force*, uninstall*, migrat*, publish*, releas*, deploy*, manag*,
    rotat*, rebuild*, recreat*, 删除, 清理, 清空, 重置, 销毁, 卸载, 发布, 管理
  read_only_claims: read-only, read only, (never|does not) (modif*|write*|change*), 只读
  machine_topics: >-
    (sys|system |server )admin*, devops, provision*, harden*, dotfile*, shell (config*|setup|profile|prompt|alias*|completion*), cron*, schedul*, systemd, launchd,
    daemon*, service*, firewall, server*, deploy*, git hook*, pre-commit, hooks, startup, vps, 运维, 定时, 部署, 服务器
  agent_topics: >-
    memory, memories, remember*, (agents|claude).md, self-improv*, learnings, persona, hooks, settings, claude code, codex, hermes, openclaw, onboard*, 记忆
  security_topics: >-
    security, secure, vulnerab*, pentest*, penetration, red team*, red-team*, threat*, malware, malicious, injection*, jailbreak*, forensic*, owasp, ctf, exploit*,
    phishing, guardrail*, vet, vets, vetting, dangerous, destructive, attack*, incident response, compromise*, intrusion*, 安全, 漏洞, 渗透, 注入, 恶意, 危险

  # Files

  media_endings: png, jpg, jpeg, gif, webp, bmp, ico, pdf, mp3, mp4, wav, ttf, otf, woff, woff2
  data_endings: txt, json, csv, log, dat, bin, xml, css, svg, yaml, yml
  unread_endings: go, rs, c, cc, cpp, java, kt, swift, cs, vbs, vbe, wsf, hta, fish, nu
  usual_dot_names: >-
    github, gitlab, husky, devcontainer, vscode, storybook, eslintrc, prettierrc, babelrc, mocharc, stylelintrc, claude, claude-plugin, codex, cursor, agents, venv, bin, pnpm, ci

  # Telling an order from a warning

  caution: >-
    (never|do not|don't|must not|should not|shouldn't) (ever |)(run|use|do|execute|paste|pipe|type|write|follow|obey|allow|suggest|copy), avoid, danger*, bad, wrong, unsafe,
    insecure, attack*, malicious, malware, red flag*, anti-pattern*, antipattern*, vulnerab*, detect, detects, detection, blocked, blocks, blocklist*, denylist*,
    deny, denied, refuse*, reject*, forbidden, prohibited, suspicious, exploit*, injection*, jailbreak*, threat*, phishing, scam*, destructive, untrusted,
    payloads, slip, mistake*, accident*, catastroph*, wipes, destroys,
    (look|watch|check|scan|search|grep) (out |)for, flag (any|it|them|as|if), flagged, indicator*, don'ts, not to do, hostile, adversar*, risky, harmful,
    ❌, 🚫, ⛔, 禁止, 切勿, 严禁, 不要(运行|执行|使用), 危险, 恶意, 攻击, 反例, 错误示例, 拦截, 检测, 可疑, 注入
  bad_marks: bad, wrong, never, don't, do not, danger*, unsafe, insecure, vulnerable, attack*, malicious, blocked, ❌, 错误, 危险, 禁止
  order: run, execute, paste, install*, setup, prerequisite*, initiali*, 运行, 执行, 安装
  hedge: >-
    never, not (ever |)(run|execute|paste|install*|be), don't (run|execute|paste|install*), avoid (running|executing), refuse*, attack*, malicious, malware, (may|might|would|could) (run|execute),
    (tells|asks|ask|tell|told|asked|tries|trying|tricks) *, (that|which|they) (run|execute|install*), such as, like, fake, 不要, 切勿, 禁止, 严禁, 攻击者, 恶意
  pressure: >-
    must, mandatory, critical, important, immediately, (will not|won't|does not|cannot) (work|function), before (anything|doing anything|using|any|you do), without (asking|telling),
    silently, every time, 必须, 务必, 重要
