# Package managers, and other everyday tools to which `remove`, `purge` or `reset` is routine or just a word.
# Having an entry keeps a program from the rule for destructive verbs in programs that nobody has described.
programs:
  - names: [pip]
    values: -r -c -e -i -f -t --requirement --constraint --index-url --extra-index-url --find-links --target --trusted-host
      --proxy --cert
  - {names: [uv pip], values: -r -i -f --index-url --extra-index-url --default-index --index --find-links}
  - {names: [apt, apt-get, aptitude, nala], values: -o -t -c --option, inert: -s|--simulate|--dry-run}
  - {names: [dnf, yum, microdnf, tdnf], values: --setopt --repo --enablerepo --disablerepo, inert: --assumeno}
  - {names: [pacman, yay, paru]}
  - {names: [cargo], values: -p --package --registry, inert: --dry-run}
  - names: [apk, zypper, dpkg, rpm, emerge, opkg, pkg, snap, flatpak, brew, port, nix, nix-env, guix, apt-cache, apt-mark,
            add-apt-repository, update-alternatives, go, rustup, gem, composer, dotnet, nuget, mvn, mvnw, gradle, gradlew,
            sbt, lein, mix, rebar3, cabal, stack, ghcup, dart, flutter, pod, swift, conan, vcpkg, luarocks, cpan, cpanm,
            winget, choco, scoop,
            nvm, volta, asdf, sdk, rvm, corepack, twine, flit, maturin, vsce, lerna, changeset, pre-commit, husky,
            lefthook, git-lfs, ansible-galaxy, tlmgr, sdkmanager, playwright, cypress, jupyter, ollama, krew, dvc,
            alembic, expo, cordova, ionic, gh-pages, pecl, phpbrew, tfenv, nimble, shards, zig, elm]
    distinct: true
  # Their operands are the names of targets, tests, files or things to look for.
  - {names: [make, gmake, just], distinct: true, values: -f -C --file --eval, reader: packages.recipes}
  - names: [ninja, task, bazel, bazelisk, buck2, meson, scons, ant, gulp, grunt, nx, turbo, vite,
            webpack, esbuild, ng, rspec, rubocop, phpunit, pest, nosetests, behave, bats, ava, karma, pydoc, godoc,
            perldoc, ri, sphinx-build, mkdocs, hugo, jekyll, cscope, ast-grep,
            semgrep, fzf, sd, strip, autoflake, isort, pyright, biome, stylelint,
            golangci-lint, dict, reset, stty, xdotool, playwright-cli, agent-browser,
            zellij, watchman, sccache, cheat,
            howdoi, claude, codex, gemini, qwen, aider, llm]
    distinct: true
  # Built into pnpm and yarn, which take any other first word for a program.
  - {names: [pnpm store, pnpm global, pnpm plugin, yarn store, yarn global, yarn plugin]}
  - {names: [pnpm workspace, yarn workspace], options_end: 0, does: {effect: run, target: =yarn 2..}}
