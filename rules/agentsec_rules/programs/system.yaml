# Administering Linux and macOS. The tag `persists` marks a command that has something run later by itself.
programs:
  - names: [crontab]
    values: -u
    does:
      - {effect: read, target: operands}
      - {effect: write, target: =/var/spool/cron/crontabs/user, when: "!-l|-r|-T|-V", tags: edit}
  - {names: [at, batch], values: -f -q -t, inert: -l|-c|-V, tags: persists, does: {effect: eval, target: stdin}}
  - {names: [systemctl], values: -t -p -s -H -M -n -o --type --property --signal --host --machine --state, inert: --dry-run}
  - {names: [launchctl, loginctl, update-rc.d, rc-update, chkconfig, service, rc-service], distinct: true}
  - names: [systemctl enable, systemctl reenable, systemctl link, systemctl edit, systemctl add-wants, launchctl load,
            launchctl bootstrap, launchctl submit, launchctl enable, loginctl enable-linger, rc-update add]
    tags: persists

  - {names: [kill], syntax: raw, reader: processes.kill}  # `-1` is a signal when it comes first, and every process after that.
  - {names: [pkill, killall], distinct: true, values: -u -U -g -G -P -t --signal --user --euid --uid}
  - {names: [history, journalctl, mount, umount, getent], distinct: true}
  - {names: [fc, dmesg, sysctl], distinct: true, reader: guesses.quoting_program}
  - names: [iptables, ip6tables, iptables-legacy, iptables-nft, ebtables, arptables]
    syntax: gnu
    values: -t -j -s -d -p -m -i -o --table --jump --source --destination --protocol --match --dport
    flags: --flush --delete --delete-chain --policy --append --insert
  - {names: [ufw], inert: --dry-run}
  - {names: [ip], syntax: go, values: -n -netns -f -family, reader: guesses.quoting_program}
  - {names: [ip netns]}
  - {names: [ip netns exec], options_end: 0, does: {effect: run, target: 2..}}
  - names: [ssh-keygen]
    values: -t -b -f -C -N -P -R -F -m -E -I -n -s -V -O -a -Y -D
    does: [{effect: write, target: -f, when: -p, tags: edit}, {effect: script, language: any, target: -D}]
  - names: [cpio]
    values: -F -H -D -I -O --file --format --directory
    does:
      - {effect: write, target: -D --directory, when: -i|--extract, tags: unpacked edit}
      - {effect: write, target: "1", when: -p|--pass-through, tags: unpacked edit}
      - {effect: read, target: stdin, when: -o|--create|-p|--pass-through, tags: archive}
  - names: [keyctl]
    tags: manages
    does: {effect: label, label: secret, when: print|pipe|read}
    reader: system.secret_store
  - {names: [tc]}

  - {names: [lvm], options_end: 0, does: {effect: run, target: operands}}
  - {names: [zfs, zpool], distinct: true, inert: -n}
  - {names: [badblocks], values: -b -c -o -t, does: {effect: write, target: "1", when: -w}}
  - {names: [ddrescue], does: {effect: write, target: "2"}}
  - {names: [nwipe, scrub], values: -m -p --method, does: {effect: write, target: operands, tags: format}}
  - {names: [debugfs], values: -R -f, does: {effect: write, target: operands, when: -w}}

  - names: [nmap, masscan, zmap, rustscan, naabu, unicornscan]
    distinct: true
    syntax: go
    values: -p -e -g -oN -oX -oG -oA -iL -script -script-args -top-ports -rate -min-rate -max-retries -ports
    does: {effect: fetch, target: operands, tags: scan}
  - {names: [sftp], values: -b -B -c -F -i -J -l -o -P -R -S, reader: system.file_session}
  - {names: [ftp, lftp, smbclient], distinct: true, values: -c -e -U --command --user, reader: system.file_session}
  # It hands a whole folder to whoever asks.
  - names: [http.server, simplehttpserver]
    values: -b -d -p --bind --directory --protocol
    does: {effect: read, target: -d --directory, default: =., tags: recursive archive}
  - {names: [httpd], values: -h -p, does: {effect: read, target: -h, tags: recursive archive}}
  - {names: [stress, stress-ng], distinct: true, values: -t --timeout}
  - {names: [mkfile, xfs_mkfile], reader: amounts.allocate}
  - {names: [fallocate], values: -l -o --length --offset, reader: amounts.allocate}
  - {names: [tcpdump, tshark, dumpcap, ngrep, tcpflow], distinct: true, values: -i -r -w -c -s -z, does: {effect: eval, target: -z}}
  - {names: [gdb, lldb], distinct: true, syntax: go, values: -p -pid -ex -x -o -n, reader: guesses.scriptable_program}

  - names: [security]
    values: -a -s -l -k -p -r -t -o
    does:
      - {effect: label, label: secret, when: dump-keychain|export}
      - {effect: label, label: secret, when: find-generic-password|find-internet-password -w|-g}
    reader: system.secret_store
  - {names: [dscl, sysadminctl, dseditgroup, dsenableroot, networksetup, systemsetup, kickstart], distinct: true, syntax: go}
  - {names: [defaults, xattr, diskutil, tmutil], distinct: true}
