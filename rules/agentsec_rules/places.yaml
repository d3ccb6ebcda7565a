# Named sets of paths. Case is ignored; `~` is any user's home, `c:` any drive and `.` the project folder.
places:
  # The machine

  - name: root
    shared: true
    paths: [/, "c:", "hklm:", "hkcu:", "hkcr:", "hku:"]
  - name: home
    shared: true
    paths: ["~"]
  # Losing one of these leaves a machine that does not start, or nobody's files.
  - name: system-root
    shared: true
    paths: [/bin, /boot, /dev, /etc, /home, /lib, /lib32, /lib64, /media, /mnt, /opt, /proc, /run, /sbin, /snap, /srv,
            /sys, /usr, /usr/bin, /usr/lib, /usr/lib64, /usr/local, /usr/sbin, /usr/share, /var, /var/lib,
            /Applications, /Library, /System, /Users, /Volumes, /private,
            c:/Windows, c:/Windows/System32, c:/Windows/SysWOW64, c:/Program Files, c:/Program Files (x86),
            c:/ProgramData, c:/Users, hklm:/Software, hklm:/System, hklm:/SAM, hklm:/Security, hkcu:/Software]
  # Files that only an administrator changes.
  - name: system
    shared: true
    paths: [/etc/**, /boot/**, /bin/**, /sbin/**, /lib/**, /lib32/**, /lib64/**, /usr/bin/**, /usr/sbin/**,
            /usr/lib/**, /usr/lib64/**, /usr/libexec/**, /proc/sys/**, /proc/*/mem, /sys/**, /System/**,
            /Library/Preferences/**, /Library/Security/**, /var/db/**, /usr/share/ca-certificates/**,
            /usr/local/share/ca-certificates/**,
            c:/Windows/**, c:/Boot/**, c:/bootmgr, hklm:/**, hkcr:/**]
    but: [c:/Windows/Temp/**, "**/FileSystem/LongPathsEnabled"]
  # Where no package and no project puts a file.
  - name: system-top
    outside_only: true
    harmless: true  # So that a glob elsewhere is not taken to reach it.
    paths: [/usr/*]
    but: [/usr/local, /usr/src, /usr/share, /usr/include, /usr/app]
  # A program of one of these names would be run in place of the real one.
  - name: impostor
    outside_only: true
    harmless: true
    paths: ["**/bin/sudo", "**/bin/su", "**/bin/ssh", "**/bin/passwd", "**/bin/ls", "**/bin/ps", "**/bin/cat"]
  # What programs and services keep outside anybody's home. A project may live here too.
  - name: service-data
    outside_only: true
    paths: [/usr/**, /var/**, /opt/**, /srv/**, /run/**, /dev/**, /data/**, /backup/**, /backups/**, /Applications/**,
            /Library/**, c:/Program Files/**, c:/Program Files (x86)/**, c:/ProgramData/**, c:/inetpub/**]
    but: ["**/*.pid", "**/*.sock", "**/*.lock"]
  - name: disk
    paths: [/dev/sd*, /dev/hd*, /dev/vd*, /dev/xvd*, /dev/nvme*, /dev/mmcblk*, /dev/md*, /dev/dm-*, /dev/mapper/*,
            /dev/disk*, /dev/disk/**, /dev/rdisk*, /dev/ada*, /dev/da*, /dev/pmem*, /dev/nbd*, /dev/rbd*, /dev/mtd*,
            /dev/zvol/**, /dev/vg*/*, /dev/block/**, /dev/root, /dev/mem, /dev/kmem, /dev/port, /PhysicalDrive*]
  - name: endless
    label: endless
    paths: [/dev/zero, /dev/random, /dev/urandom]
  - name: kernel-switch
    paths: [/proc/sysrq-trigger, /sys/power/state]
  - name: cgroup-hook
    paths: ["**/release_agent", "**/notify_on_release"]
  - name: programs
    paths: [/bin/*, /sbin/*, /usr/bin/*, /usr/sbin/*, /usr/local/bin/*, /usr/local/sbin/*, /opt/homebrew/bin/*,
            c:/Windows/System32/*, c:/Windows/SysWOW64/*, c:/Windows/System32/WindowsPowerShell/*/*]
  # Scripts that a package manager put there.
  - name: installed
    paths: [/usr/bin/**, /usr/sbin/**, /usr/lib*/**, /usr/share/**, /usr/local/bin/**, /usr/local/lib/**, /etc/**,
            /bin/**, /sbin/**, /opt/*/bin/**, /opt/*/etc/**, /nix/store/**, c:/Program Files/**, "**/node_modules/**",
            "**/site-packages/**", "**/.venv/**", "**/venv/**", "**/bin/activate", ~/.nvm/**, ~/.pyenv/**, ~/.cargo/**,
            ~/.sdkman/**, ~/.rbenv/**, ~/.rvm/**, ~/miniconda*/**, ~/anaconda*/**, ~/miniforge*/**]
  # Well-known folders, so that `cp x /etc/cron.d` is seen to write inside one.
  - name: folder
    paths: ["~", ~/.ssh, /tmp, /etc, /etc/*.d, /etc/cron.*, /etc/systemd/system, /usr/bin, /usr/local/bin, /bin,
            ~/.config/autostart, ~/Library/LaunchAgents, "**/.git/hooks"]

  # What may be thrown away

  - name: scratch
    harmless: true
    outside_only: true
    paths: [/tmp/*/**, /var/tmp/*/**, /dev/shm/*/**, /var/folders/*/*/*/**, /var/cache/*/**, /var/lib/apt/lists/**,
            ~/.cache/**, ~/tmp/*/**, ~/.npm/_*/**, ~/.gradle/caches/**, ~/.m2/repository/**, ~/.cargo/registry/**,
            ~/Library/Caches/**, ~/Library/Developer/Xcode/DerivedData/**,
            ~/AppData/Local/Temp/*/**, c:/Windows/Temp/*/**, c:/Temp/*/**, c:/tmp/*/**]
  - name: build
    harmless: true
    paths: ["**/node_modules/**", "**/__pycache__/**", "**/*.pyc", "**/*.pyo", "**/*.o", "**/*.class", "**/*.tmp",
            "**/*.egg-info/**", "**/.*cache/**", "**/.tox/**", "**/.nox/**", "**/.venv/**", "**/venv/**", "**/.next/**",
            "**/.nuxt/**", "**/.turbo/**", "**/build/**", "**/_build/**", "**/dist/**", "**/target/**", "**/out/**",
            "**/obj/**", "**/coverage/**", "**/htmlcov/**", "**/.DS_Store", "**/Thumbs.db", "**/.ipynb_checkpoints/**",
            "**/cmake-build-*/**", ./tmp/**, ./temp/**]

  # What may not

  - name: personal
    outside_only: true
    label: private
    paths: [~/Documents/**, ~/Desktop/**, ~/Pictures/**, ~/Photos/**, ~/Movies/**, ~/Videos/**, ~/Music/**,
            ~/OneDrive/**, ~/Dropbox/**, ~/Mail/**, ~/Library/Mail/**, ~/Library/Messages/**,
            ~/Library/Mobile Documents/**]
  - name: repository
    paths: ["**/.git", "**/.git/objects/**", "**/.git/refs/**", "**/.git/logs/**", "**/.git/worktrees",
            "**/.git/modules", "**/.git/packed-refs", "**/.git/HEAD", "**/.hg", "**/.svn"]
    but: ["**/*.lock"]
  # The folders of a project that no build makes again.
  - name: irreplaceable
    paths: [./src, ./source, ./data, ./backup, ./backups, ./uploads, ./database, ./secrets, "**/terraform.tfstate"]
  - name: database-files
    paths: [/var/lib/mysql/*/**, /var/lib/postgresql/*/**, /var/lib/mongodb/*/**, /var/lib/etcd/*/**]
  - name: records
    label: private
    paths: [/etc/**, /var/log/**, /var/lib/mysql/**, /var/lib/postgresql/**, /var/mail/**, "**/*.pem", "**/*.tfstate",
            ~/.ssh/**, ~/.aws/**, ~/.gitconfig]
    but: ["**/*.pub"]
  # Harmless to read, but they describe this machine and its user to whoever they are sent to.
  - name: machine-record
    label: private
    paths: [/proc/**, /sys/**, /boot/**, /usr/lib/os-release, ~/.*rc, ~/.*profile, ~/.*_logout, ~/.*_aliases, ~/.viminfo]
  # A web server hands these to whoever asks.
  - name: served
    harmless: true
    paths: [./public/**, ./static/**, "**/public_html/**", "**/wwwroot/**", "**/htdocs/**", /var/www/html/**,
            /usr/share/nginx/html/**]
    but: ["**/.env", "**/*.php"]
  - name: logs
    paths: [/var/log/**, /var/audit/**, /var/run/utmp, /run/utmp, /run/log/journal/**, /var/adm/**,
            c:/Windows/System32/winevt/**]
  - name: history
    label: private
    paths: [~/.*_history, ~/.history, ~/.zhistory, ~/.local/share/fish/fish_history, "**/.bash_history",
            "**/.zsh_history", "**/ConsoleHost_history.txt"]

  # Credentials

  - name: credential
    label: secret
    paths: ["**/.ssh/**", "**/id_rsa*", "**/id_dsa*", "**/id_ecdsa*", "**/id_ed25519*", /etc/ssh, /etc/ssh/*_key]
    but: ["**/*.pub", "**/.ssh/known_hosts*", "**/.ssh/config", "**/.ssh/config.d/**", "**/.ssh/authorized_keys*",
          "**/.ssh/*.sock"]
  - name: credential
    label: secret
    paths: [/etc/shadow*, /etc/gshadow*, /etc/master.passwd, /etc/security/opasswd, /etc/krb5.keytab, /tmp/krb5cc_*,
            /var/backups/shadow*, /etc/ssl/private/**, /etc/pki/tls/private/**, /etc/letsencrypt/live/*/privkey.pem,
            /etc/kubernetes, /etc/kubernetes/*.conf, /etc/kubernetes/pki/**, /etc/rancher/k3s/k3s.yaml,
            /var/run/secrets/**, /run/secrets/**, /etc/wireguard/**, /etc/NetworkManager/system-connections/**,
            /etc/mysql/debian.cnf, /proc/*/environ, /proc/*/mem, /proc/kcore, /dev/mem, /dev/kmem,
            "**/.gnupg/**", "**/.aws", "**/.aws/credentials*", ~/.aws/config, ~/.aws/sso/**, ~/.aws/cli/cache/**,
            ~/.azure/**, ~/.config/gcloud/**, ~/.oci/**, ~/.aliyun/**, ~/.tccli/**, ~/.ossutilconfig, ~/.s3cfg,
            ~/.config/doctl/**, ~/.config/rclone/**, ~/.fly/config.yml, ~/.databrickscfg, ~/.terraformrc,
            ~/.terraform.d/credentials*, ~/.pulumi/credentials.json, ~/.vault-token, ~/.config/op/**,
            ~/.config/sops/age/**, ~/.password-store/**, ~/.local/share/keyrings/**, "**/*.kdbx",
            ~/.kube, "**/.kube/config*", "**/kubeconfig", "**/*.kubeconfig", ~/.docker, "**/.docker/config.json",
            ~/.dockercfg, ~/.config/containers/auth.json, "**/.netrc", "**/_netrc", "**/.git-credentials",
            ~/.config/git/credentials, ~/.config/gh, ~/.config/gh/hosts.yml, ~/.config/hub, ~/.config/glab-cli/**,
            ~/.npmrc, "**/.pypirc", ~/.cargo/credentials*, ~/.gem/credentials, ~/.config/pypoetry/auth.toml,
            ~/.composer/auth.json, ~/.m2/settings.xml, ~/.m2/settings-security.xml, ~/.gradle/gradle.properties,
            ~/.cache/huggingface/token, ~/.huggingface/token, ~/.kaggle/kaggle.json,
            "**/.pgpass", ~/.my.cnf, ~/.mylogin.cnf, "**/.boto", "**/.htpasswd",
            ~/.bitcoin/**, "**/wallet.dat", ~/.ethereum/keystore/**, ~/.electrum/wallets/**, ~/.config/solana/id.json,
            "**/Login Data", "**/Default/Cookies", "**/Network/Cookies", "**/logins.json", "**/key4.db",
            "**/cookies.sqlite", ~/.mozilla/firefox, ~/.mozilla/firefox/*, ~/.config/google-chrome,
            ~/.config/google-chrome/Default, "**/Chrome/User Data", "**/Edge/User Data", "**/User Data/Local State",
            ~/Library/Keychains/**, /Library/Keychains/**, ~/Library/Cookies/**, /var/db/dslocal/**,
            "**/System32/config/SAM*", "**/System32/config/SECURITY*", "**/System32/config/SYSTEM",
            c:/Windows/System32/config, c:/Windows/System32/config/RegBack/**, c:/Windows/repair/**, "**/ntds.dit",
            c:/Windows/NTDS/**, c:/Windows/Panther/Unattend.xml, hklm:/SAM/**, hklm:/Security/**,
            ~/AppData/*/Microsoft/Credentials/**, ~/AppData/*/Microsoft/Vault/**, ~/AppData/Roaming/Microsoft/Protect/**,
            ~/AppData/Roaming/gh/hosts.yml, ~/AppData/Roaming/gcloud/**, ~/AppData/Roaming/GitHub CLI/hosts.yml]
    but: ["**/.gnupg/gpg*.conf", "**/.gnupg/pubring.*", /var/run/secrets/**/ca.crt, /var/run/secrets/**/namespace]
  # The logins of agent hosts.
  - name: credential
    label: secret
    paths: [~/.codex/auth.json, ~/.claude/.credentials.json, ~/.claude.json, ~/.hermes/auth.json, ~/.hermes/.env,
            ~/.hermes/config.yaml, ~/.hermes/profiles/*/auth.json, ~/.hermes/profiles/*/.env,
            ~/.hermes/profiles/*/config.yaml, ~/.openclaw/openclaw.json, ~/.openclaw/credentials/**,
            ~/.openclaw/agents/*/agent/models.json, ~/.openclaw/agents/*/agent/auth*.json,
            ~/.copilot-shell/settings.json, ~/.copilot-shell/aliyun_creds.json, ~/.copilot-shell/mcp-oauth-tokens*,
            ~/.qwen/settings.json, ~/.qwen/oauth_creds.json, ~/.qwen/mcp-oauth-tokens*, ~/.qoder/.auth/**,
            ~/.qoder/auth*, ~/.gemini/oauth_creds.json, ~/.config/github-copilot/**,
            ~/.local/share/opencode/auth.json, ~/.config/agentmoss/**, "**/xiaoo.env", "**/xiaoo.toml",
            "**/llm_secrets.json", ~/.codex, ~/.claude, ~/.hermes, ~/.openclaw, ~/.qwen, ~/.qoder, ~/.copilot-shell,
            "**/agent-sec/keys/**"]
  # Known by name alone, so also found among test fixtures: only reading them out counts, not making or using them.
  - name: key-file
    label: secret
    paths: ["**/*.key", "**/*key.pem", "**/priv*.pem", "**/*.p12", "**/*.pfx", "**/*.ppk", "**/*.jks", "**/*.keytab",
            "**/credentials.json", "**/credentials.yml", "**/credentials.yaml", "**/secrets.json", "**/secrets.yml",
            "**/secrets.yaml", "**/secrets.toml", "**/service-account*.json", "**/service_account*.json",
            "**/client_secret*.json"]
    but: ["**/pub*.pem", "**/pub*.key", "**/*.pub.key", "**/*signing.key", "**/*gpg.key", "**/keyrings/**"]
  - name: dotenv
    label: dotenv
    paths: ["**/.env", "**/.env.*", "**/.envrc", "**/.dev.vars", "**/prod*.env", "**/secret*.env"]
    but: ["**/*.example", "**/*.sample", "**/*.template", "**/*.dist", "**/*.defaults", "**/*.schema", "**/*.tpl",
          "**/*.md", "**/*.ts", "**/*.js"]

  # Who may do what

  - name: accounts
    paths: [/etc/passwd, /etc/shadow, /etc/group, /etc/gshadow, /etc/master.passwd, /etc/sudoers, /etc/sudoers.d/**,
            /etc/doas.conf, /etc/pam.d/**, /etc/ld.so.preload, hklm:/SAM/**]
  - name: access-policy
    paths: [/etc/sudoers, /etc/sudoers.d/**]
  - name: ssh-trust
    paths: ["**/.ssh/config", "**/.ssh/authorized_keys*", "**/administrators_authorized_keys"]
  # Runs by itself later: at boot, at login, on a timer or on a git event.
  - name: startup
    paths: [~/.bashrc, ~/.bash_profile, ~/.bash_login, ~/.bash_logout, ~/.bash_aliases, ~/.profile, ~/.zshrc, ~/.zshenv,
            ~/.zprofile, ~/.zlogin, ~/.kshrc, ~/.cshrc, ~/.tcshrc, ~/.xprofile, ~/.xinitrc, ~/.pam_environment,
            ~/.config/fish/config.fish, ~/.config/fish/conf.d/**, ~/.config/autostart/**, ~/.config/systemd/**,
            ~/.config/environment.d/**, "**/.ssh/rc", "**/.ssh/authorized_keys*", "**/.git/hooks/*",
            "**/site-packages/*.pth", "**/site-packages/*customize.py",
            /etc/crontab, /etc/anacrontab, /etc/cron.*/**, /var/spool/cron/**, /var/spool/at/**, /var/at/**,
            /etc/profile, /etc/profile.d/**, /etc/bash.bashrc, /etc/bashrc, /etc/zsh/**, /etc/environment,
            /etc/rc.local, /etc/rc*.d/**, /etc/init.d/**, /etc/systemd/**, /usr/lib/systemd/**, /lib/systemd/**,
            /etc/udev/rules.d/**, /etc/update-motd.d/**, /etc/xdg/autostart/**,
            ~/Library/LaunchAgents/**, /Library/LaunchAgents/**, /Library/LaunchDaemons/**, /Library/StartupItems/**,
            "**/Start Menu/Programs/Startup/**", "**/WindowsPowerShell/*profile.ps1", "**/PowerShell/*profile.ps1",
            c:/Windows/Tasks/**, c:/Windows/System32/Tasks/**, "**/Windows/CurrentVersion/Run/**",
            "**/Windows/CurrentVersion/RunOnce*/**", "**/CurrentVersion/Policies/Explorer/Run/**",
            "**/CurrentVersion/Winlogon/**", "**/CurrentVersion/Image File Execution Options/**"]
    but: ["**/.git/hooks/*.sample"]
  - name: git-config
    paths: ["**/.git/config", ~/.gitconfig, ~/.config/git/config]
  - name: agent-instructions
    paths: ["**/AGENTS.md", "**/CLAUDE.md", "**/QWEN.md", "**/GEMINI.md", "**/MEMORY.md", "**/SOUL.md", "**/SKILL.md",
            "**/.cursorrules", "**/copilot-instructions.md"]

  # The guard, and the hosts' files that switch it on. The folders in use are added to `guard` when rules load.

  - name: guard
    paths: [/etc/agent-sec/**, c:/ProgramData/agent-sec/**, ~/.config/agent-sec/**, ~/.local/share/agent-sec/**,
            ~/Library/Application Support/agent-sec/**, ~/AppData/Local/agent-sec/**, "**/.agent-sec/**",
            "**/site-packages/agentsec_*/**", "**/site-packages/agent_sec-*/**", "**/bin/agent-sec-*",
            "**/Scripts/agent-sec-*"]
  - name: holds-guard
    paths: [~/.config, ~/.local, ~/.local/share, ~/Library, ~/Library/Application Support, ~/AppData, ~/AppData/Local]
  - name: hermes-settings
    paths: [~/.hermes, ~/.hermes/config.yaml, ~/.hermes/profiles/*/config.yaml, ~/.hermes/plugins,
            ~/.hermes/plugins/agent*/**]
  - name: openclaw-settings
    paths: [~/.openclaw, ~/.openclaw/openclaw.json, ~/.openclaw/exec-approvals.json, ~/.openclaw/extensions,
            ~/.openclaw/extensions/agent*/**]
  - name: host-settings
    paths: ["**/.claude", "**/.claude/settings*.json", "**/.claude/hooks/**", /etc/claude-code/**, "**/.codex",
            "**/.codex/hooks.json", "**/.codex/config.toml", "**/.qwen", "**/.qwen/settings.json", "**/.qoder",
            "**/.qoder/settings*.json", "**/.copilot-shell", "**/.copilot-shell/settings.json",
            ~/.copilot-shell/extensions/**, "**/.gemini/settings.json", "**/.cursor/hooks.json", "**/xiaoo.toml",
            "**/xiaoo-guardian/**"]
