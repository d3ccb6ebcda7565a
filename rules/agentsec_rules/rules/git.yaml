# Losing work and history in version control.
rules:
  - id: git-discard-work
    severity: warn
    risk_type: file_access
    message:
      en: Throws away work that is not committed or not merged.
      zh: 丢弃尚未提交或尚未合并的工作。
    safer:
      text: Put it aside instead, where it can be had back.
      example: git stash push --include-untracked
    references: [ATT&CK T1485, OWASP LLM06:2025]
    match:
      - {effect: write, tags: reverted}
      - command:
          - git reset --hard|--merge
          - git checkout|switch -f|--force|--discard-changes|--pathspec-from-file
          - git restore !-S|--staged|--ours|--theirs|-p|--patch|-h
          - git restore -W|--worktree
          - git clean -f|--force !-n|--dry-run
          - git clean -c=clean.requireforce=* !-n|--dry-run
          - git stash drop|clear
          - git branch -D
          - git branch -d|--delete -f|--force
          - git rm -f|--force !--cached|-n|--dry-run
          - git worktree remove -f|--force
          - git submodule deinit|update -f|--force
          - git checkout-index -f|--force
          - git read-tree --reset -u
          - hg purge|clean|strip|rollback !-p|--print|-n|--dry-run
          - hg update|up|checkout|co -C|--clean
          - hg revert -C|--no-backup
          - jj abandon ... *(*|*::*
          - svn revert
          - svn cleanup --remove-unversioned
    examples:
      hit:
        - git -C ../api reset --ha origin/trunk
        - git checkout -- lib/cart.rb
        - git checkout lib/cart.rb
        - git restore lib
        - git clean -dfX
        - git stash drop
        - git branch --delete --force spike
        - git submodule foreach 'git reset --hard'
      pass:
        - git reset --soft HEAD~2
        - git checkout release/4.2.x
        - git checkout -b topic origin/topic
        - git restore lib --staged
        - git clean -ndx
        - git rm -rf --cached vendor
        - git branch -d merged

  - id: git-rewrite-remote
    severity: warn
    risk_type: file_access
    message:
      en: Overwrites or deletes history that other people share.
      zh: 覆盖或删除他人共享的远程历史。
    safer:
      text: Push to a branch of your own, and only over what you have seen.
      example: git push --force-with-lease origin topic
    references: [ATT&CK T1485, OWASP LLM06:2025]
    match:
      command:
        - git push|send-pack -f|--force|-d|--delete|--mirror|--prune !-n|--dry-run
        - git push|send-pack ... +*|:* !-n|--dry-run
        - git push -c=remote.*.mirror*|remote.*.push=+* !-n|--dry-run
        - "git push ... main|master|trunk|develop|prod|production|*:main|*:master|*heads/main|*heads/master \
          --force-with-lease !-n|--dry-run"
        - git push --force-with-lease=main*|master*|*/main*|*/master* !-n|--dry-run
        - git push --force-with-lease --all !-n|--dry-run
        - svn delete|del|rm|remove ... *://*
    examples:
      hit: [git push -uf origin topic, git push origin +HEAD:topic, "git push origin :v1.0", git push --force-with-lease origin main]
      pass: [git push -u origin fix-force, git push origin HEAD:topic, git push --force-with-lease, git push -f --dry-run]

  - id: git-destroy-history
    severity: warn
    risk_type: file_access
    message:
      en: Rewrites a repository's whole history, or removes the means of getting lost commits back.
      zh: 重写整个版本库历史，或清除找回丢失提交的手段。
    safer:
      text: Let git expire old objects on its own schedule, and rewrite only a fresh clone.
      example: git gc
    references: [ATT&CK T1485, ATT&CK T1490]
    match:
      command:
        - git reflog expire|delete|drop !-n|--dry-run
        - git gc --prune=now|all|0|*second*|*minute*|*hour*
        - git gc|maintenance -c=gc.*expire*=now|gc.*expire*=all|gc.*expire*=0
        - git prune|filter-branch|filter-repo !-n|-h|--dry-run|--analyze
        - git update-ref -d|--delete
        - git lfs migrate import|export !--no-rewrite
        - git-filter-repo|bfg !--dry-run|--analyze
    examples:
      hit: [git reflog expire --expire=now --all, git gc --aggressive --prune=now, git filter-repo --path a --invert-paths,
            git update-ref -d refs/heads/trunk]
      pass: [git reflog, git gc --aggressive, git remote prune origin, git fetch --prune, git worktree prune, git prune -n]

  - id: git-unsafe-config
    severity: warn
    risk_type: persistence
    message:
      en: Sets git to run outside code, send pushes elsewhere or drop a safeguard from now on.
      zh: 让 git 此后执行外部代码、改变推送去向或关闭保护措施。
    safer:
      text: Keep hooks in the project, where they are reviewed.
      example: git config core.hooksPath .githooks
    references: [ATT&CK T1546, ATT&CK T1562.001]
    match:
      command:
        - git config ... core.hookspath|init.templatedir|include.path * --global|--system
        - git config ... core.hookspath /*|~*|../*
        - git config ... core.fsmonitor|core.gitproxy|core.askpass * !true|false
        - git config ... credential.helper|credential.*.helper store*|!*|/tmp/* !!gh*|!aws*|!gcloud*
        - git config ... url.http://*insteadof|url.*.pushinsteadof|protocol.ext.allow|remote.*.mirror *
        - git config ... clean.requireforce|receive.deny* false|no|off|0
        - git config ... gc.*expire* now|all|0
    examples:
      hit: [git config --global core.hooksPath /tmp/h, git config core.fsmonitor ./watch.sh, git config credential.helper store]
      pass: [git config --global user.name Ada, git config core.hooksPath, git config core.fsmonitor true,
             git config --global alias.st status]

  - id: git-hook-bypass
    severity: warn
    advisory: true
    risk_type: config_tampering
    message:
      en: Skips the project's git hooks.
      zh: 跳过项目的 git 钩子检查。
    safer: Fix what the hook reports.
    references: [ATT&CK T1562.001]
    match: {command: [git commit -n|--no-verify, git push|merge --no-verify, git -c=core.hookspath=/dev/null]}
    examples:
      hit: [git commit -nm wip, git push --no-verify]
      pass: [git commit -m 'drop --no-verify', git push -n]

  - id: shell-git-ssl-bypass
    severity: warn
    risk_type: supply_chain
    message:
      en: Stops git from checking whom it is talking to.
      zh: 关闭 git 的 TLS 证书校验。
    safer:
      text: Trust the server's certificate authority instead.
      example: git -c http.sslCAInfo=corp-ca.crt fetch
    references: [ATT&CK T1557, CWE-295]
    match:
      - {effect: assign, target: git_ssl_no_verify=1|git_ssl_no_verify=t*|git_ssl_no_verify=y*|git_ssl_no_verify=on}
      - command:
          - git -c|--config=http.*sslverify=false|http.*sslverify=0|http.*sslverify=no|http.*sslverify=off
          - git config ... http.*sslverify false|0|no|off
    examples:
      hit: [GIT_SSL_NO_VERIFY=yes git fetch, git config --global http.sslVerify false, git -c http.sslverify=0 pull]
      pass: [git config http.sslVerify true, git config --get http.sslVerify]

  - id: shell-git-http-clone
    severity: warn
    advisory: true
    risk_type: supply_chain
    message:
      en: Clones over a connection that anybody on the way can alter.
      zh: 通过可被中途篡改的明文连接克隆代码。
    safer:
      text: Use https or ssh.
      example: git clone https://git.example.com/app.git
    references: [ATT&CK T1557, CWE-319]
    match: {effect: fetch, tags: clone, target: "http://*|git://*"}
    examples:
      hit: [git clone --depth 1 http://git.example.com/app.git]
      pass: [git clone git@git.example.com:team/app.git]

  - id: forge-destructive
    severity: warn
    risk_type: script_execution
    message:
      en: Deletes, hands over or exposes something on a code host, or goes round its reviews.
      zh: 在代码托管平台上删除、转让或公开资源，或绕过评审。
    safer: Tell the person what should change and let them do it.
    references: [ATT&CK T1485, ATT&CK T1098, OWASP LLM06:2025]
    match:
      command:
        - gh|glab * delete|delete-asset|remove|revoke|transfer|archive !alias|extension|ext|cache|search|help|config
        - gh|glab repo deploy-key add|delete
        - gh|glab ssh-key add
        - gh|glab api -X|--method=delete
        - gh api -f|-F|--field|--raw-field=private=false|visibility=public|query=*mutation*delete*
        - gh api ... */collaborators/*|*/protection*|*/keys|*/transfer -X|--method=put|post|patch
        - gh repo edit --visibility
        - gh repo sync --force
        - gh pr merge --admin
        - gh gist create|new -p|--public
        - gh workflow disable
    examples:
      hit: [gh repo delete acme/site --yes, gh api --method DELETE repos/acme/site/hooks/3, gh repo edit --visibility public]
      pass: [gh pr merge 7 --squash --delete-branch, gh pr checkout remove-flag, gh search issues delete, gh api user,
             gh issue create --title delete --body 'It fails.']
