# Version control and its forges. Git takes any unambiguous start of a long option, so an option that a rule names is
# declared here, together with those that it is the start of. Dry runs are not `inert`: they still obey `-c`.
programs:
  - names: [git]
    syntax: gnu
    values: -C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source
    tags: unmistakable
    reader: git.command
  - {names: [git reset], flags: --hard --merge --keep --soft --mixed --patch, reader: git.command}
  - names: [git checkout, git switch]
    values: -b -B --orphan --conflict --create --force-create --pathspec-from-file
    flags: --force --discard-changes --detach --track --ours --theirs --patch --merge
    reader: git.command
  - {names: [git restore], values: -s --source --pathspec-from-file, flags: --staged --worktree --ours --theirs --patch, reader: git.command}
  - {names: [git clean], values: -e --exclude, flags: --force --dry-run --no-dry-run --interactive, reader: git.command}
  - names: [git branch, git rm, git worktree, git checkout-index, git read-tree, git update-ref]
    flags: -c -C --delete --force --cached --dry-run --no-dry-run --reset --remotes
    reader: git.command
  - names: [git push, git send-pack]
    values: -o --push-option --repo --receive-pack --exec
    flags: --force --force-with-lease --force-if-includes --delete --mirror --prune --dry-run --no-dry-run --all --no-verify
    does: {effect: eval, target: --receive-pack --exec}
    reader: git.command
  - names: [git gc, git prune, git reflog]
    values: --expire --expire-unreachable
    flags: --prune --all --dry-run --no-dry-run
    reader: git.command
  - names: [git commit, git merge, git tag, git stash, git notes]
    values: -m -F --message --file --author --date
    flags: --no-verify
    reader: git.command
  - names: [git clone]
    values: -b -o -u -j --branch --origin --depth --config --upload-pack --reference --filter --template --jobs
      --separate-git-dir --shallow-since
    does: {effect: eval, target: -u --upload-pack}
    reader: git.command
  - names: [git fetch, git pull, git ls-remote]
    values: --upload-pack
    does: {effect: eval, target: --upload-pack}
    reader: git.command
  - names: [git log, git diff, git show, git blame]
    syntax: posix
    values: -S -G -L --grep --author --output
    flags: -c -C
    reader: git.command
  - {names: [git archive], values: -o --output --remote --format --prefix, reader: git.command}
  - {names: [git config], values: -f --file --type --default, flags: --global --system --get --unset, reader: git.command}
  - names: [git credential, git credential-store, git credential-cache, git credential-osxkeychain,
            git credential-manager, git credential-libsecret]
    does: {effect: label, label: secret, when: ... fill|get}
    reader: system.secret_store

  # They run a command that they are given.
  - names: [git rebase, git difftool]
    values: -x --exec --extcmd --onto
    does: {effect: eval, target: -x --exec --extcmd}
    reader: git.command
  - names: [git grep]
    attached: -O
    flags: -c -C --open-files-in-pager
    does: {effect: eval, target: -O --open-files-in-pager}
    reader: git.command
  - names: [git filter-branch]
    values: --tree-filter --index-filter --env-filter --msg-filter --commit-filter
    does: {effect: eval, target: --tree-filter --index-filter --env-filter --msg-filter --commit-filter}
    reader: git.command
  - {names: [git submodule], flags: --force, reader: git.command}
  - {names: [git submodule foreach], options_end: 0, does: {effect: eval, target: operands}, reader: git.command}
  - {names: [git bisect], reader: git.command}
  - {names: [git bisect run], options_end: 0, does: {effect: run, target: operands}, reader: git.command}

  - {names: [hg, svn, jj], distinct: true, values: -m -r -R --message --rev --repository}
  - names: [gh, glab]
    distinct: true
    values: -R -X -H -f -F -q -t -b --repo --method --header --field --raw-field --jq --title --body --body-file
      --search --label --visibility --hostname --input
    does:
      - {effect: label, label: token, when: auth token}
      - {effect: label, label: token, when: auth status -t|--show-token}
      - {effect: label, label: remote, when: api}
      - {effect: read, target: 3.., when: gist|snippet create|new}
      - {effect: read, target: 4.., when: release create|upload}
      - {effect: read, target: --body-file --input}
      - {effect: read, target: -F, when: issue|pr|release}
      - {effect: send, target: =forge, when: gist|snippet|issue|pr|mr|release create|new|upload|comment|edit}
      - {effect: send, target: =forge, source: -b --body, when: issue|pr}
      - {effect: send, target: =forge, source: -f -F --field --raw-field, when: api}
