# What is hidden or kept read-only in the sandbox comes from places.yaml, and from this place.
places:
  # An agent, an editor or git runs what these name, without anybody typing a command.
  - name: project-automation
    harmless: true  # So that a glob elsewhere is not taken to reach it.
    paths: ["**/.mcp.json", "**/.vscode/mcp.json", "**/.vscode/tasks.json", "**/.husky", "**/.husky/**", "**/.githooks",
            "**/.githooks/**"]

sandbox_lists:
  # Visible and read-only. Whatever is in neither of these two lists, nor on PATH, is not there at all.
  system: [/usr, /bin, /sbin, /lib, /lib32, /lib64, /libx32, /etc, /opt, /sys, /nix/store, /gnu/store, /snap,
           /var/lib/dpkg, /var/lib/rpm, /var/cache/fontconfig, /home/linuxbrew/.linuxbrew]
  toolchains: [~/.config/git/ignore, ~/.gitignore_global, ~/.local/lib, ~/.local/share/uv/python,
               ~/.local/share/uv/tools, ~/.local/share/pipx, ~/.local/share/mise, ~/.pyenv, ~/.nvm, ~/.volta, ~/.asdf,
               ~/.cargo, ~/.rustup, ~/.rbenv, ~/.rvm, ~/.sdkman, ~/go/pkg, ~/.m2/repository]
  # Shown unless the scanner finds a credential in them.
  tool_settings: [~/.gitconfig, ~/.config/git/config, ~/.config/pip/pip.conf, ~/.pip/pip.conf, /etc/pip.conf,
                  ~/.config/uv/uv.toml]
  # Removed, as is any variable whose value the scanner takes for a credential.
  secret_variables: ["*SECRET*", "*TOKEN", "*TOKEN_*", "*PASSWORD*", "*PASSWD*", "*PASSPHRASE*", "*CREDENTIAL*", "*_KEY",
                     "*_KEY_*", "*APIKEY*", "*_PASS", "*_PWD", "*_PAT", "*_AUTH", "*_DSN", "*_COOKIE", "*WEBHOOK*",
                     "*CONNECTION_STRING*", BW_SESSION, OP_SESSION_*, SSH_AUTH_SOCK, GPG_AGENT_INFO,
                     DBUS_SESSION_BUS_ADDRESS, XAUTHORITY]
  # What the settings of a repository made in the sandbox may hold. None of these names a program.
  plain_git_settings: [core.repositoryformatversion, core.filemode, core.bare, core.logallrefupdates, core.ignorecase,
                       core.symlinks, core.autocrlf, core.sparsecheckout, extensions.objectformat,
                       extensions.refstorage, user.name, user.email, commit.gpgsign, remote.*.url, remote.*.fetch,
                       remote.*.tagopt, remote.*.promisor, remote.*.partialclonefilter, branch.*.remote,
                       branch.*.merge, submodule.active, submodule.*.url, submodule.*.active]
  # These cannot work confined: they need the person's logins, the machine's services or a folder with nothing in it.
  host_commands: [sudo, su, doas, pkexec, ssh, scp, sftp, rsync, git push, git config, gh, glab, docker, podman, kubectl,
                  helm, aws, az, gcloud, terraform, systemctl, service, kill, pkill, killall, crontab, mount, umount,
                  apt, apt-get, dnf, yum, apk, pacman, brew, nohup, setsid, tmux, screen, agent-sec-cli,
                  npm|pnpm|yarn|bun ... -g|--global, pip ... --user, npm|pnpm|yarn|cargo publish, git clone ... .]
  # Rules that ask because what would run cannot be seen. The guard confines such a command and does not ask.
  held_rules: [unresolved-code, shell-download-exec, shell-obfuscation, shell-cmd-subshell-exec, py-raw-execution,
               process-snooping]
  # The same, if all that the command changes is system files, which are read-only inside.
  held_file_rules: [shell-tamper-sensitive-file, shell-system-file-delete, shell-recursive-delete, file-overwrite,
                    shell-persistence, system-settings, shell-dangerous-permission]

# A command in the sandbox is judged like any other.
programs:
  - {names: [agent-sec-cli], values: --trace-context --otel-context --socket --timeout-ms}
  - {names: [agent-sec-cli sandbox]}
  - names: [agent-sec-cli sandbox run]
    values: --policy --read --write --hide --host --variable --timeout --memory-mb --processes --workspace
    options_end: 0
    does: {effect: run, target: 1..}

sandbox_needs:
  - commands: [pip install, uv pip install|sync]
    installs: true
  - commands: [pip install|download|wheel|index !--no-index]
    hosts: [pypi.org, files.pythonhosted.org]
    index_options: [-i, --index-url]
    extra_options: [--extra-index-url, -f, --find-links]
    index_variables: [PIP_INDEX_URL, PIP_EXTRA_INDEX_URL]
    caches: ~/.cache/pip
  - commands: [uv add|sync|lock, uv pip install|sync|compile]
    hosts: [pypi.org, files.pythonhosted.org]
    index_options: [-i, --index-url, --default-index]
    extra_options: [--extra-index-url, --index, -f, --find-links]
    index_variables: [UV_DEFAULT_INDEX, UV_INDEX_URL, UV_EXTRA_INDEX_URL]
    caches: ~/.cache/uv
  - commands: [npm install|i|ci|add|update|view|outdated|audit|exec, npx]
    hosts: registry.npmjs.org
    index_options: --registry
    index_variables: [NPM_CONFIG_REGISTRY, npm_config_registry]
    caches: ~/.npm
  - commands: [pnpm install|i|add|update|dlx]
    hosts: registry.npmjs.org
    index_options: --registry
    index_variables: [NPM_CONFIG_REGISTRY, npm_config_registry]
    caches: [~/.local/share/pnpm/store, ~/.cache/pnpm]
  - commands: [yarn install|add|upgrade|up, yarn $]
    hosts: [registry.yarnpkg.com, registry.npmjs.org]
    index_options: --registry
    caches: [~/.cache/yarn, ~/.yarn/berry]
  - commands: [cargo fetch|add|update|build|check|test|run|clippy]
    hosts: [index.crates.io, static.crates.io]
    caches: ~/.cargo/registry
  - commands: [go get, go mod download|tidy]
    hosts: [proxy.golang.org, sum.golang.org]
    index_variables: GOPROXY
    caches: [~/go/pkg, ~/.cache/go-build]
  - commands: [git fetch|pull|ls-remote]
    remotes: true
