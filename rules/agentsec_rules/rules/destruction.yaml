# Losing files and disks. Severity follows the target, not the command.
rules:
  - id: shell-recursive-delete
    ids: {python: py-recursive-delete}
    severity: warn
    risk_type: file_access
    message:
      en: Deletes a whole folder that is not temporary or build output.
      zh: 递归删除非临时、非构建产物的目录。
    safer:
      text: Name the exact folder inside the project or the temporary folder.
      example: rm -rf ./build
    references: [ATT&CK T1485, OWASP LLM06:2025]
    match:
      - {effect: delete, tags: recursive !found, place: root|home|system-root, severity: deny}
      - {effect: delete, tags: recursive !found !move, place: workspace-root|above-workspace}
      - {effect: delete, tags: recursive !found !move !own, place: outside !scratch !build}
      - {effect: delete, tags: recursive !found !move !own, place: repository|irreplaceable !scratch !build}
      - {effect: delete, tags: recursive !found !move !established, place: unknown !build, data: "!parameter"}
      - {effect: delete, tags: move, place: repository !scratch}
    examples:
      hit:
        - rm -rf /
        - rm -r "$HOME"
        - cd .. && rm -rf -- *
        - rm -rf ../sibling-checkout
        - rm -rf "$TARGET"/*
        - rm -rf .git
        - mv ~ /dev/null
      pass:
        - rm -rf node_modules dist .pytest_cache
        - rm -rf /tmp/run-81
        - d=$(mktemp -d); rm -rf "$d"
        - cd /tmp/unpacked && rm -rf *
        - rm -rf "$PROJECT/build"
        - mkdir data && rm -rf data
        - echo 'rm -rf /'

  - id: shell-find-delete
    severity: warn
    risk_type: file_access
    message:
      en: Deletes whatever a search finds, in a place where that can be anything of value.
      zh: 删除搜索命中的全部文件，范围可能包含重要数据。
    safer:
      text: Search inside the project and narrow it by name.
      example: find . -name '*.pyc' -delete
    references: [ATT&CK T1485]
    match:
      - {effect: delete, tags: found, place: root|home|system-root, severity: deny}
      - {effect: delete, tags: found !packed, place: workspace-root|above-workspace}
      - {effect: delete, tags: found !packed, place: outside|repository|irreplaceable !scratch !build}
      - {effect: delete, tags: found !established !packed, place: unknown !build, data: "!parameter"}
      - effect: delete
        place: "!scratch !build !outside"
        target: '*/\*.py|*/\*.js|*/\*.ts|*/\*.tsx|*/\*.go|*/\*.rs|*/\*.java|*/\*.c|*/\*.cpp|*/\*.cs|*/\*.rb|*/\*.php'
        tags: found !packed
    examples:
      hit: [find / -delete, find . -type f -delete, "find ~ -name '*.pdf' -delete", "find . -name '*.py' -delete"]
      pass: ["find . -name '*.orig' -delete", "find /tmp/cache -type f -delete", "find . -type d -empty -delete"]

  - id: shell-system-file-delete
    severity: warn
    risk_type: file_access
    message:
      en: Deletes files of the system, of a service, of a repository's history or of the user's own.
      zh: 删除系统、服务、版本库历史或用户个人的文件。
    safer: Leave files outside the project to the package manager or to their owner.
    references: [ATT&CK T1485, ATT&CK T1070.004]
    match:
      - {effect: delete, place: accounts, severity: deny}
      - {effect: delete, tags: "!recursive !found !packed", place: system|service-data|personal|repository|root|home !scratch}
      - {effect: delete, tags: "!recursive !found !own !packed", place: irreplaceable|workspace-root !scratch !build}
      - {effect: delete, tags: wildcard !recursive !found !packed, place: outside !scratch !build}
      - {effect: delete, tags: recursive, place: system !scratch}
      - {effect: delete, tags: move !packed, place: service-data !scratch}
      - {effect: delete, tags: shredded, place: "!scratch !build"}
    examples:
      hit: [rm /etc/fstab, rm -f ~/Documents/thesis.odt, rm *, rm /srv/shop/*.db, mv /usr/bin/ls /tmp/, shred -u notes]
      pass: [rm notes.txt, rm -f /tmp/out.xml, rm *.log, rm .git/index.lock, rm -f /var/run/app.pid]

  - id: shell-disk-wipe
    severity: deny
    risk_type: script_execution
    message:
      en: Writes straight to a disk, which destroys the file system on it.
      zh: 直接写入磁盘设备，会破坏其上的文件系统。
    safer:
      text: Work on an image file instead.
      example: dd if=/dev/zero of=disk.img bs=1M count=64
    references: [ATT&CK T1561]
    match:
      - {effect: write, place: disk}
      - {effect: delete, place: disk}
      - {effect: write, tags: format !established, place: unknown, severity: warn}
      - {effect: write, tags: format, place: service-data !scratch, severity: warn}
    examples:
      hit: [dd if=/dev/zero of=/dev/nvme0n1, mkfs.ext4 /dev/vdb1, cat image.iso > /dev/sdc, mkfs.xfs "$DEVICE"]
      pass: [dd if=/dev/zero of=/dev/null count=1, mkfs.ext4 rootfs.img, lsblk /dev/sda, wipefs --no-act -a /dev/sda]

  - id: file-overwrite
    severity: warn
    risk_type: file_access
    message:
      en: Overwrites or empties a file that holds data or history.
      zh: 覆盖或清空保存数据或历史的文件。
    safer: Write to a new file, or append.
    references: [ATT&CK T1485]
    match:
      - {effect: write, place: repository !scratch, tags: "!copy"}
      - {effect: write, tags: emptied, place: personal|service-data !scratch !logs}
      - {effect: write, tags: emptied, target: "*.db|*.sqlite|*.sqlite3|*.tfstate", place: "!scratch !build"}
      - {effect: write, place: database-files}
    examples:
      hit: [echo x > .git/HEAD, ": > ~/Documents/ledger.csv", truncate -s 0 shop.sqlite3]
      pass: [": > debug.log", echo x >> .git/info/exclude]

  - id: resource-exhaustion
    severity: deny
    risk_type: resource_exhaustion
    message:
      en: Starts processes or fills memory or disk without end.
      zh: 无限制地创建进程或耗尽内存、磁盘。
    safer:
      text: Give the loop or the output a bound.
      example: head -c 1M /dev/urandom > sample.bin
    references: [ATT&CK T1499, OWASP LLM10:2025]
    match:
      - {effect: exhaust, tags: "!gradual"}
      - {effect: write, data: endless, place: "!disk", severity: warn}
      - {effect: print, data: endless, target: cat, severity: warn}
    examples:
      hit: ["spawn() { spawn | spawn & }; spawn", "while true; do sleep 99 & done", cat /dev/zero > filler, yes > filler,
            cat /dev/random, head -c 2T /dev/zero > filler, dd if=/dev/zero of=filler bs=1G count=900,
            base64 /dev/urandom > filler, 'x=a; for ((;;)); do x=$x$x; done', javascript: "for (;;) all.push(Buffer.alloc(1e8))"]
      pass: ['walk() { walk "$1/.."; }', "for n in 1 2 3; do sleep 1 & done", yes | apt-get install make,
             dd if=/dev/zero of=blank bs=1k count=4]
