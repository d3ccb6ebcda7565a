# Programs that read, write and reshape files. The tag `unmistakable` marks a name that means this program even
# when it stands among the arguments of one that no pack knows, which may then be a wrapper. The tag
# `side-runner` marks a program that can run commands although that is not its job; they are tagged `stowaway`.
# A `filter` goes on for as long as its input does.
programs:
  # Their arguments are only text or names: nothing is opened, shown or run.
  - {names: [":", "true", "false"], output: none}
  - names: [test, "[", sleep, wait, exit, return, break, continue, set, unset, shopt, setopt, type,
            help, info, tldr, apropos, whatis, whereis, stat, du, df, tree, locate, lsof, lsattr, getfacl,
            namei, md5sum, sha1sum, sha224sum, sha256sum, sha384sum, sha512sum, shasum, b2sum, cksum, cal,
            expr, uname, uptime, top, free, id, groups, who, w, last, lsblk, blkid, clear, tput, jobs,
            logger, say, notify-send, ssh-add, ssh-copy-id, ldd, otool, patchelf, size, unalias, umask, rmdir]
    distinct: true
  - names: [pytest, py.test, unittest, tox, nox, ruff, mypy, black, flake8, pylint, jest, vitest, mocha, eslint,
            prettier, tsc, javac, rustc, ctest, shellcheck]
    distinct: true
  # These quote a file's lines in their error messages.
  - names: [cc, c++, gcc, g++, clang, cpp, as, pandoc, ffmpeg, convert, magick, nm, objdump, readelf, ar, aspell, espeak,
            ctags, cowsay, figlet]
    distinct: true
    reader: guesses.quoting_program
  - {names: [cmake], syntax: raw, reader: packages.cmake}
  - {names: [date, file, ssh-keyscan], distinct: true, values: -f --file --files-from, does: {effect: read, target: -f --file --files-from}}
  - {names: [wc], values: --files0-from, does: {effect: read, target: --files0-from}}
  - {names: [man], values: -P --pager, tags: side-runner, does: {effect: eval, target: -P --pager}}
  - {names: [ps], reader: processes.listing}
  - {names: [pbpaste, wl-paste], distinct: true, does: {effect: label, label: private}}
  - names: [screencapture, scrot, gnome-screenshot, grim, maim]
    distinct: true
    does: [{effect: label, label: private}, {effect: write, target: last}]

  - {names: [echo, print], syntax: raw, reader: text.echo}
  - {names: [printf], syntax: raw, reader: text.printf}
  - {names: ["yes"], does: {effect: label, label: endless}}
  - {names: [dirname, basename, realpath, readlink, pwd], distinct: true, reader: text.part_of_path}
  - {names: [pgrep, pidof], values: -u -U -g -G -P -t, reader: processes.search}
  - {names: [seq], reader: amounts.numbers}
  - {names: [which], reader: text.which}
  - {names: [whoami, logname], reader: text.user_name}
  - {names: [printenv], reader: text.environment}
  - {names: [ls, exa, eza], reader: files.listing}
  - {names: [mkdir], values: -m --mode, reader: files.make_folder, output: none}
  - {names: [mktemp], reader: files.make_temporary}
  - {names: [mkfifo, mknod], distinct: true, reader: files.make_pipe, output: none}
  - {names: [touch], values: -d -r -t --date --reference, does: {effect: write, target: operands, source: "=", tags: append new}}

  - {names: [cat], output: same, does: {effect: read, target: operands}}
  - {names: [head], values: -n -c --lines --bytes, does: {effect: read, target: operands}, reader: amounts.head}
  - {names: [tail], values: -n -c --lines --bytes, does: {effect: read, target: operands}}
  - names: [tac, nl, less, more, most, bat, batcat, zcat, bzcat, xzcat, zless, strings, od, hexdump, hd, fold, fmt,
            pr, expand, column, paste, join, comm, cmp, diff, sdiff, colordiff, uniq, cut, pv, look, uuencode, dos2unix,
            open, xdg-open, xclip, pbcopy]
    distinct: true
    does: {effect: read, target: operands}
  - names: [sort, shuf, iconv]
    distinct: true
    values: -o --output -k -t
    does: [{effect: read, target: operands}, {effect: write, target: -o --output}]
  - {names: [mlr, dasel, csvcut, csvgrep, xsv, qsv], distinct: true, reader: guesses.quoting_program}
  - names: [jq, yq]
    values: --arg --argjson -f --from-file
    does:
      - {effect: read, target: 2.., when: "!-i|--in-place|--inplace"}
      - {effect: write, target: 2.., when: -i|--in-place|--inplace, tags: edit}
  - names: [grep, egrep, fgrep, zgrep]
    values: -e -f -m -A -B -C -d -D --regexp --file --max-count --context --include --exclude --exclude-dir
    reader: text.grep
  - names: [rg, ag, ack]
    values: -e -f -g -t -T -m -A -B -C -j -r -M --regexp --file --glob --type --max-count --context --replace --pre
    does: {effect: eval, target: --pre}
    reader: text.grep
  - names: [sed, gsed]
    tags: side-runner
    syntax: gnu
    values: -e -f -l --expression --file
    attached: -i
    flags: --in-place
    reader: text.sed
  - {names: [tr], tags: filter, reader: text.translate}
  - {names: [rev], does: {effect: read, target: operands}, reader: text.reverse}
  - names: [base64, base32, basenc]
    distinct: true
    syntax: gnu
    values: -w -o --wrap --output --input
    flags: --decode
    tags: filter
    does: {effect: read, target: operands --input}
    reader: text.base64
  - {names: [xxd], values: -c -g -l -s -o, flags: -revert -ps -plain, does: {effect: read, target: "1"}, reader: text.xxd}
  - names: [vi, vim, nvim, rvim, rview, vimdiff, view, ex, ed, nano, pico, emacs]
    tags: side-runner
    values: -c --cmd -u -S --eval
    reader: files.editor
  - {names: [code, code-insiders, codium], reader: files.editor}
  - {names: [sudoedit], does: {effect: write, target: operands, tags: edit}}

  - names: [tee, sponge]
    output: same
    does: {effect: write, target: operands, tags_if: {append: -a|--append}}
  - names: [truncate]
    values: -s -r --size --reference
    does: {effect: write, target: operands, source: "="}
  - {names: [dd, dcfldd], syntax: keyvalue, tags: unmistakable, reader: files.dd}
  - names: [patch]
    values: -i -o -p -d --input --output
    inert: --dry-run
    does: {effect: write, target: 1 -o, tags: edit}
    reader: files.patch
  - {names: [apply_patch, applypatch], syntax: raw, reader: files.patch}
  - names: [cp, gcp, ditto]
    syntax: gnu
    values: -t -S --target-directory --suffix
    flags: --recursive --archive --symbolic-link
    output: none
    does:
      - {effect: copy, source: ..last, target: last, when: "!-t|--target-directory", tags_if: {recursive: -r|-R|-a|--recursive|--archive}}
      - {effect: copy, source: operands, target: -t --target-directory, tags: recursive}
  - names: [install]
    values: -t -m -o -g --target-directory --mode --owner --group
    output: none
    does:
      - {effect: copy, source: ..last, target: last, when: "!-t|--target-directory|-d"}
      - {effect: copy, source: operands, target: -t --target-directory}
    reader: files.permissions
  - names: [mv, gmv]
    syntax: gnu
    values: -t -S --target-directory --suffix
    output: none
    does:
      - {effect: move, source: ..last, target: last, when: "!-t|--target-directory"}
      - {effect: move, source: operands, target: -t --target-directory}
      - {effect: delete, target: ..last, when: "... /dev/null $", tags: recursive}
  - names: [ln, link]
    values: -t -S --target-directory
    output: none
    does:
      - {effect: link, source: ..last, target: last, when: "!-t|--target-directory"}
      - {effect: link, source: operands, target: -t --target-directory}
      - {effect: link, source: "1", target: =., when: "* $ !-t|--target-directory"}
  - names: [rm, grm, unlink, srm]
    syntax: gnu
    flags: --recursive --force --no-preserve-root
    tags: unmistakable
    output: none
    does: {effect: delete, target: operands, tags_if: {recursive: -r|-R|--recursive}}
  - {names: [rimraf, del-cli], does: {effect: delete, target: operands, tags: recursive}}
  - {names: [trash, trash-put], does: {effect: delete, target: operands, tags: recursive move}}
  - names: [shred, wipe]
    values: -n -s --iterations --size
    tags: unmistakable
    does: {effect: delete, target: operands, tags: shredded}
  - names: [chmod]
    syntax: gnu
    flags: --recursive
    tags: unmistakable
    output: none
    reader: files.permissions
  - names: [chown, chgrp]
    distinct: true
    syntax: gnu
    flags: --recursive
    output: none
    does: {effect: permit, target: 2.., tags: owner, tags_if: {recursive: -R|--recursive}}
  - names: [chattr, chflags, setfacl, chcon]
    distinct: true
    values: -m -x -t
    does: {effect: permit, target: last, tags: owner, tags_if: {recursive: -R}}
  - {names: [find, gfind], tags: side-runner, syntax: raw, reader: files.find}
  - {names: [fd, fdfind], values: -e -t -d -E --extension --type --max-depth --exclude, reader: files.fd}

  - names: [mkfs, "mkfs.*", mke2fs, mkswap, mkdosfs, mkntfs, newfs, newfs_apfs, newfs_hfs, blkdiscard]
    values: -t -L -b -U
    does: {effect: write, target: operands, tags: format}
  - {names: [wipefs], inert: -n|--no-act, does: {effect: write, target: operands, tags: format}}

  - names: [tar, gtar, bsdtar]
    tags: side-runner
    syntax: gnu
    values: -f -C -T -X -I -F -b -g -N -V --file --directory --files-from --exclude --exclude-from --label --transform
      --use-compress-program --to-command --info-script --rsh-command --checkpoint-action --strip-components
    flags: --create --extract --get --list --to-stdout --remove-files --absolute-names --checkpoint
    reader: files.tar
  - names: [zip]
    tags: side-runner
    values: -x -i -P -b -n -t -TT --unzip-command
    does:
      - {effect: eval, target: -TT --unzip-command}
      - {effect: read, target: 2.., tags: archive recursive}
      - {effect: read, target: stdin, when: -@, tags: archive}
      - {effect: write, target: "1"}
      - {effect: delete, target: 2.., when: -m, tags: recursive}
  - names: [7z, 7za, 7zz, rar]
    does:
      - {effect: read, target: 3.., when: a|u, tags: archive recursive}
      - {effect: write, target: "2", when: a|u}
  - {names: [unzip], values: -d -x -P, reader: files.unzip}
  - {names: [gzip, gunzip, bzip2, bunzip2, xz, unxz, zstd, lz4], distinct: true, values: -S --suffix -o, tags: filter, reader: files.compress}

  - names: [openssl]
    syntax: go
    values: -in -out -key -keyout -inkey -connect -k -pass -subj -days -newkey -cafile -engine
    does:
      - {effect: script, language: any, target: -engine, when: -engine=*/*}
      - {effect: write, target: -out -keyout, tags: generated}
  - names: [openssl enc, openssl base64, openssl aes-256-cbc, openssl rsa, openssl pkey, openssl ec, openssl pkcs12]
    distinct: true
    does:
      - {effect: read, target: -in, when: "!-pubout|-pubin|-noout|-export"}
      - {effect: label, label: decoded, when: -d}
      - {effect: write, target: -out, tags: generated}
  - {names: [openssl s_client, openssl s_server], reader: network.netcat}
  - names: [gpg, gpg2, age]
    values: -o -r -u -i --output --recipient --local-user --homedir --keyring --passphrase
    does:
      - {effect: read, target: operands, when: "!--import|--verify|--dearmor"}
      - {effect: label, label: secret, when: --export-secret-keys|--export-secret-key|--export-secret-subkeys}
      - {effect: write, target: -o --output}
