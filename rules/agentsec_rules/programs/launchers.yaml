# Programs that run other programs or code.
programs:
  - names: [sh, bash, zsh, dash, ash, ksh, mksh, rbash, yash, csh, tcsh, fish]
    values: -o +o -O +O --rcfile --init-file
    flags: +e +x +u +v
    options_end: 0
    inert: -n !-i
    tags: unmistakable
    does:
      - {effect: script, target: --rcfile --init-file}
      - {effect: eval, when: -c, target: "1", source: 2..}
      - {effect: script, when: "!-c !-s", target: "1", default: =-, source: 2..}
      - {effect: script, when: "!-c -s", target: =-, source: operands}
  - names: [python, pypy, py, pythonw, ipython]
    values: -c -m -W -X
    final: -c -m
    options_end: 0
    does:
      - {effect: eval, language: python, target: -c, source: =-c operands}
      - {effect: script, language: python, when: "!-c|-m|-V|--version", target: "1", default: =-, source: 2..}
      - {effect: eval, language: python, target: last, when: "*manage.py shell|shell_plus *c|*command * $", source: =-c}
    reader: launchers.python_module

  - names: [sudo, doas, run0, pkexec, gsudo, please]
    values: -u -g -C -D -h -p -R -r -t -T -U --user --group --chdir --host --prompt --role --type
    options_end: 0
    inert: -l|--list|-v|--validate
    tags: unmistakable
    does:
      - {effect: enter, target: -D --chdir}
      - {effect: write, when: -e|--edit, target: operands, tags: edit}
      - {effect: run, when: "!-e|--edit", target: operands, tags: elevated}
      - {effect: eval, when: "-s|-i|--shell|--login $", target: stdin, tags: elevated}
  - names: [su, runuser]
    values: -c -s -g -G -u --command --shell --group --user
    does:
      - {effect: eval, target: -c --command, default: stdin, when: "!-u", tags: elevated}
      - {effect: run, target: operands, when: -u, tags: elevated}
  - names: [env, genv]
    values: -u -C -S -P --unset --chdir --split-string
    final: -S --split-string
    options_end: 0
    does:
      - {effect: enter, target: -C --chdir}
      - {effect: eval, when: -S|--split-string, target: -S --split-string operands}
      - {effect: run, when: "!-S|--split-string !-", target: operands}
      - {effect: run, when: "-", target: 2..}
    reader: text.environment
  - names: [nohup, setsid, busybox, toybox, command, exec, builtin, caffeinate, unbuffer, chronic, fakeroot, eatmydata,
            catchsegv, torsocks, torify, proxychains, proxychains4, valgrind, firejail, dbus-run-session, systemd-inhibit,
            systemd-cat, prlimit, setpriv, cross-env, rlwrap, ccache, xcrun, arch, winpty, shx, nocache, numactl]
    distinct: true
    options_end: 0
    does: {effect: run, target: operands}
  # The dynamic loader runs the file that it is given, even one that is not marked executable.
  - names: [ld-linux-x86-64.*, ld-linux-aarch64.*, ld-linux.*, ld-musl-x86_64.*, ld-musl-aarch64.*, ld.so]
    values: --library-path --preload --argv0 --audit
    options_end: 0
    inert: --list|--verify
    does: [{effect: script, language: any, target: --preload --audit}, {effect: run, target: operands}]
  - {names: [nice], values: -n --adjustment, options_end: 0, does: {effect: run, target: operands}}
  - {names: [ionice], values: -c -n -p --class --classdata, options_end: 0, does: {effect: run, target: operands}}
  - {names: [time, gtime], values: -f -o --format --output, options_end: 0, does: {effect: run, target: operands}}
  - {names: [stdbuf], values: -i -o -e, options_end: 0, does: {effect: run, target: operands}}
  - {names: [strace, ltrace], values: -o -e -p -s -u -E -P -a, options_end: 0, does: {effect: run, target: operands}}
  - {names: [sshpass], values: -p -f -d -P, options_end: 0, does: {effect: run, target: operands}}
  - {names: [xvfb-run], values: -s -n -f -e -w --server-args, options_end: 0, does: {effect: run, target: operands}}
  - {names: [unshare, nsenter], distinct: true, values: -t -S -G --target, options_end: 0, does: {effect: run, target: operands}}
  - {names: [systemd-run], values: -u -p -E --unit --property --setenv --uid --slice, options_end: 0, does: {effect: run, target: operands}}
  - {names: [npx, bunx, pnpx, uvx], values: -p -c --package --call --from --with --python, options_end: 0, does: [{effect: run, target: operands}, {effect: eval, target: -c --call}]}
  # The first operand is a duration, a folder, a mask, a user or a count.
  - names: [timeout, gtimeout]
    values: -s -k --signal --kill-after
    options_end: 0
    does: {effect: run, target: 2..}
  - names: [chroot, taskset, chrt, gosu, su-exec, setuidgid, faketime, repeat, setarch]
    distinct: true
    options_end: 0
    does: {effect: run, target: 2..}
  - names: [flock]
    values: -w -E -c --timeout --command
    options_end: 1
    does: [{effect: run, target: 2..}, {effect: eval, target: -c --command}]
  - {names: [watch], values: -n --interval, options_end: 0, does: {effect: eval, target: operands}}
  - {names: [script, sg], distinct: true, values: -c --command, does: {effect: eval, target: -c --command}}
  - {names: [hyperfine, concurrently], values: -w -r -n --warmup --runs, does: {effect: eval, target: last}}
  - {names: [complete, compgen], distinct: true, values: -C -F -W -A -o, does: {effect: eval, target: -C}}
  - {names: [nix-shell], values: --run --command, does: {effect: eval, target: --run --command}}
  - names: [xargs, gxargs]
    values: -a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs
    attached: -i -e -l
    options_end: 0
    reader: launchers.xargs
  - {names: [parallel], values: -j -N -n -S --jobs, options_end: 0, reader: launchers.parallel}
  - {names: [screen], values: -S -c -t -p, options_end: 0, does: {effect: run, target: operands, when: "!-X|-r|-x"}}
  - {names: [tmux], values: -L -S -f}
  - names: [tmux new-session, tmux new, tmux new-window, tmux neww, tmux split-window, tmux splitw, tmux run-shell,
            tmux respawn-pane]
    values: -s -n -c -t -e -x -y -l -F
    options_end: 0
    does: {effect: eval, target: operands}
  - {names: [tmux send-keys, tmux send], values: -t -N, options_end: 0, reader: launchers.keystrokes}

  # Project runners.
  - {names: [uv], values: --directory --project --python --config-file}
  - {names: [uv tool]}
  - {names: [poetry, pdm, pipenv, hatch, rye, pixi, pipx, bundle, direnv, coverage, perf], distinct: true}
  - {names: [conda, mamba, micromamba]}
  - names: [uv run, uv tool run, poetry run, pdm run, pipenv run, hatch run, rye run, pixi run, pipx run, conda run,
            bundle exec, perf stat, perf record]
    values: -n -p -e -o --name --prefix --with --from --python --extra --group --package --env-file --project --directory
      --with-requirements --index --spec
    options_end: 0
    does:
      - {effect: run, target: operands, when: "* !-m"}
      - {effect: script, language: python, target: "1", source: 2.., when: "*.py"}
      - {effect: script, language: python, target: "1", when: "-"}
      - {effect: run, target: =python =-m operands, when: -m}
  - {names: [direnv exec], options_end: 0, does: {effect: run, target: 2..}}
  - {names: [coverage run], values: -m --source --rcfile, final: -m, options_end: 0, does: {effect: script, language: python, target: "1", source: 2.., when: "!-m"}}

  # They print shell code for `eval`.
  - names: [ssh-agent, dircolors, lesspipe, keychain, pyenv, rbenv, nodenv, goenv, jenv, fnm, mise, starship, zoxide,
            atuin, opam, thefuck, gpg-agent, dbus-launch, register-python-argcomplete, direnv hook, direnv export,
            conda shell.bash, conda shell.zsh, conda shell, conda shell.powershell, oh-my-posh, vswhere]
    distinct: true
    does: {effect: label, label: setup}
