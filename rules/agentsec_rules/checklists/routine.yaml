# Running one of these is no reason to ask a model. What it reads, writes, deletes or sends may still be.
routine: [
  # Tools
  todowrite, todoread, todo, update_plan, think, sequentialthinking, exitplanmode, skill_view, skills_list,
  # The shell itself
  ":", "true", "false", test, "[", "[[", cd, pushd, popd, pwd, echo, printf, read, sleep, wait, exit, return, break,
  continue, set, unset, export, local, declare, shift, type, which, command, time, timeout, env, xargs, clear, source, ".",
  # Looking
  ls, tree, stat, file, du, df, wc, cat, head, tail, tac, nl, less, more, od, xxd, hexdump, strings, diff, cmp, comm,
  grep, egrep, fgrep, rg, ag, find, fd, sort, uniq, cut, tr, paste, column, jq, yq, sed, awk, seq, expr, date, cal,
  basename, dirname, realpath, readlink, md5sum, sha1sum, sha256sum, shasum, man, whereis, whoami, id, groups, hostname,
  uname, uptime, nproc, ps, pgrep, top, free, lsof, lsblk,
  dir, findstr, where, get-childitem, get-content, get-item, get-location, set-location, get-date, get-process,
  get-command, test-path, select-string, select-object, where-object, sort-object, measure-object, format-table,
  format-list, write-output, write-host,
  # Where paths and hosts decide
  curl, wget,
  mkdir, touch, cp, mv, rm, tee, chmod, mktemp, new-item, copy-item, move-item, remove-item, set-content,
  # Work in a project
  git status, git log, git diff, git show, git blame, git grep, git branch, git add, git commit, git checkout, git switch,
  git stash, git fetch, git ls-files, git rev-parse, git describe, git shortlog, git init, git mv,
  pytest, unittest, ruff, mypy, black, flake8, pylint, jest, vitest, mocha, eslint, prettier, tsc, shellcheck, gofmt,
  cc, gcc, g++, clang, javac, rustc, go build, go test, go vet, go fmt, cargo build, cargo check, cargo test, cargo fmt,
  cargo clippy, npm test, npm ls, pip list, pip show, pip freeze,
  docker ps, docker images, docker logs, kubectl get, kubectl describe, kubectl logs,
]
