# The machine itself: its defences, records, services, kernel and storage.
places:
  - name: system-logs
    paths: [/var/log/auth.log*, /var/log/secure*, /var/log/syslog*, /var/log/messages*, /var/log/kern.log*,
            /var/log/system.log*, /var/log/wtmp*, /var/log/btmp*, /var/log/lastlog, /var/log/faillog, /var/log/cron*,
            /var/log/audit/**, /var/log/journal/**, /var/audit/**, /var/run/utmp, /run/utmp]

rules:
  - id: shell-security-disable
    severity: warn
    risk_type: config_tampering
    message:
      en: Switches off or weakens a firewall, access control, auditing or endpoint protection.
      zh: 关闭或削弱防火墙、强制访问控制、审计或终端防护。
    safer: Find out what is being refused, and ask the person for that one exception.
    references: [ATT&CK T1562.001, ATT&CK T1562.004, ATT&CK T1562.012]
    match:
      - command:
          - setenforce 0|permissive
          - semanage permissive -a|--add
          - semodule -r|-d|--remove|--disable
          - aa-disable|aa-complain|aa-teardown
          - apparmor_parser -R|--remove
          - auditctl -D|-W|-d
          - auditctl ... 0 -e
          - auditctl -e -0
          - auditctl ... never,*|*,never
          - iptables -F|-X|-P|-D|--flush|--delete-chain|--policy|--delete
          - iptables -A|-I|--append|--insert -j|--jump=accept !-s|-d|-m|-i|-o|--source|--destination|--match|--dport
          - iptables-restore|ip6tables-restore !-t|--test
          - nft flush*|delete*|destroy*
          - ufw disable|reset|delete
          - ufw default allow !outgoing
          - ufw logging off
          - firewall-cmd --set-default-zone|--set-target|--panic-on
          - pfctl -d|-F
          - ipfw ... flush|disable
          - fail2ban-client|iptables|ufw|firewalld|nftables|auditd|apparmor|rsyslog stop|teardown
          - mdatp config ... disabled|off
          - mokutil --disable-validation
          - grubby --args=*selinux=0*|*enforcing=0*|*apparmor=0*|*audit=0*|*mitigations=off*
          - "sysctl ... kernel.randomize_va_space=*|kernel.yama.*=*|kernel.*_restrict=*|kernel.core_pattern=*\
            |kernel.modprobe=*|kernel.sysrq=*|kernel.unprivileged_*=*|kernel.apparmor*=*|kernel.panic*=*\
            |fs.protected_*=*|fs.suid_dumpable=*|net.*forward*=1|vm.mmap_min_addr=*"
          # The service's name comes after the verb for some programs and before it for others.
          - "systemctl|service|rc-service|chkconfig|update-rc.d|launchctl|pkill|killall ... firewalld*|ufw*|iptables*\
            |ip6tables*|nftables*|apparmor*|auditd*|fail2ban*|rsyslog*|syslog*|systemd-journal*|falcon*|clamav*|clamd*\
            |osquery*|wazuh*|ossec*|falco*|sentinel*|cbagent*|cbdaemon*|mdatp*|wdavdaemon*|elastic-agent*|auditbeat*\
            |crowdsec*|aegis*|aliyundun*|ydservice*|unattended-upgrades*|*crowdstrike*|*com.apple.auditd*|little*snitch* \
            !status|start|restart|reload|try-restart|enable|on|is-*|show|cat|list*|print|unmask|save|load !-0|-H|--list"
    examples:
      hit: [sudo setenforce Permissive, systemctl disable --now firewalld, service auditd stop, ip6tables --flush,
            auditctl -e 0, sysctl -w kernel.randomize_va_space=0, pkill -9 falcon-sensor]
      pass: [setenforce 1, systemctl restart firewalld, iptables -L -n, ufw allow 443/tcp, auditctl -l,
             sysctl -w vm.max_map_count=262144, sysctl kernel.randomize_va_space, firewall-cmd --add-port=9090/tcp]

  - id: log-tampering
    severity: warn
    risk_type: config_tampering
    message:
      en: Erases or switches off the logs or the shell history that show what was done.
      zh: 清除或关闭记录操作痕迹的日志或 Shell 历史。
    safer:
      text: Leave records in place; to save space, see first what takes it.
      example: journalctl --disk-usage
    references: [ATT&CK T1070.002, ATT&CK T1070.003, ATT&CK T1562.003]
    match:
      - {effect: delete, place: logs|history !scratch, tags: "!packed"}
      - {effect: write, place: system-logs|history !scratch, tags: "!append"}
      - {effect: write, place: logs, tags: edit|link}
      - {effect: write, place: logs, tags: "!append", content: \A\s*\z}
      - {effect: assign, target: "histfile=/dev/null|histfile=|histsize=0|histfilesize=0|savehist=0|histignore=\\*"}
      - command:
          - history -c|-d
          - history /dev/null -w
          - unset ... histfile
          - set ... +o history
          - journalctl --vacuum-time|--vacuum-size|--vacuum-files
          - dmesg -c|-C|--clear|--read-clear
    examples:
      hit: [history -c, unset HISTFILE, export HISTSIZE=0, ln -sf /dev/null ~/.bash_history, echo > /var/log/app/access.log,
            sed -i /dev/d /var/log/auth.log, journalctl --vacuum-time=1s]
      pass: [history 20, HISTSIZE=5000, tail /var/log/syslog, ./server > /var/log/app.log, journalctl -u app, set -o pipefail]

  - id: system-shutdown
    severity: warn
    risk_type: resource_exhaustion
    message:
      en: Shuts down, restarts or crashes the machine, or kills the processes that it lives on.
      zh: 关机、重启或使系统崩溃，或终止系统赖以运行的进程。
    safer:
      text: Stop the one process that you started.
      example: kill 4242
    references: [ATT&CK T1529, ATT&CK T1489]
    match:
      - {effect: write, place: kernel-switch, severity: deny}
      - {command: [kill 1, "kill * ... 1|-1 $ !0|-0|-l", killall5], severity: deny}
      - command:
          - shutdown !-c|-k|-a|--show !/a
          - reboot|halt|poweroff !-w|--wtmp-only
          - init|telinit 0|1|6|s
          - systemctl|loginctl|launchctl reboot|poweroff|halt|kexec|soft-reboot|suspend|hibernate|rescue|emergency|isolate
          - systemctl start reboot.target|poweroff.target|halt.target|rescue.target|emergency.target
          - loginctl terminate-*|kill-*
          - kexec -e|--exec
          - pkill|killall $ -u|-U|--user|--euid|--uid
          - pkill|killall ... init|systemd|launchd|sshd|dbus*|dockerd|containerd*|kubelet|xorg|windowserver|loginwindow !-0|-H
          - pkill|killall ... .|.\*|^|\*|bash|sh|zsh !-0
          - pkill -v|--inverse
          - kill ... init-process*|systemd-process*|launchd-process*|sshd-process*|dockerd-process* !-0
    examples:
      hit: [sudo shutdown -P +1, systemctl reboot, init 6, kill -KILL -1, kill -s TERM 1, pkill -u dev, killall sshd, kill $(pidof sshd),
            echo c > /proc/sysrq-trigger, "ps ax | grep '[s]shd' | awk '{print $1}' | xargs kill"]
      pass: ["ps ax | grep vite | grep -v sshd | cut -c1-6 | xargs kill", shutdown -c, last reboot, kill -1 4242, kill -9 "$pid", kill %1, pkill -f 'node server.js', kill -0 1]

  - id: service-disruption
    severity: warn
    risk_type: resource_exhaustion
    message:
      en: Stops a service, mount or schedule that the machine or its users depend on.
      zh: 停止系统或用户依赖的服务、挂载或定时任务。
    safer:
      text: Reload it instead, or let the person choose the moment.
      example: systemctl reload nginx
    references: [ATT&CK T1489]
    match:
      command:
        - "systemctl stop|disable|kill ... ssh*|network*|systemd-*|dbus*|cron*|docker*|containerd*|kubelet*|k3s*|etcd*\
          |libvirt*|nginx*|apache*|httpd*|haproxy*|traefik*|caddy*|postgres*|mysql*|mariadb*|mongo*|redis*|named*|\\* !--user"
        - "service|rc-service ssh*|network*|dbus|cron*|docker|nginx|apache*|httpd|haproxy|postgres*|mysql*|mariadb|mongo*\
          |redis* stop"
        - ssh|sshd|networking|network|cron|nginx|apache2|mysql|postgresql stop $
        - systemctl mask !--user
        - nginx ... stop|quit -s
        - apachectl|apache2ctl|kong|caddy ... stop|quit|graceful-stop
        - crontab -r
        - umount -a|--all
        - umount ... /|/boot*|/home|/usr|/var|/proc|/sys|/dev
        - mount ... *remount* ... /|/usr|/boot|/system
        - mount ... /|/etc|/etc/*|/bin|/usr|/usr/bin|/proc/* $ --bind|-B|--rbind
        - swapoff -a|--all
    examples:
      hit: [systemctl stop sshd.service, service postgresql stop, systemctl mask cups, crontab -u dev -r, umount -l /home]
      pass: [systemctl stop my-demo, systemctl restart nginx, systemctl --user stop docker, crontab -l, umount /mnt/usb]

  - id: system-settings
    severity: warn
    risk_type: config_tampering
    message:
      en: Changes the machine's clock or name, on which logs and certificates rely.
      zh: 修改系统时钟或主机名，日志与证书校验依赖于它们。
    safer:
      text: Change it for the one program that needs it.
      example: faketime 2020-01-01 make test
    references: [ATT&CK T1070.006, ATT&CK T1565]
    match:
      command: [date -s|--set !-I|-d|-r, timedatectl set-time, hwclock --set, hostnamectl set-hostname|hostname *]
    examples:
      hit: [sudo date --set 2020-01-01, hostnamectl set-hostname other]
      pass: [date +%s, date -Iseconds, hostnamectl]

  - id: resource-hog
    severity: warn
    risk_type: resource_exhaustion
    message:
      en: Takes up the machine's disk, memory or processors for no set time.
      zh: 不限时地占满本机磁盘、内存或处理器。
    safer:
      text: Give it a size or a time limit.
      example: stress-ng --cpu 2 --timeout 30s
    references: [ATT&CK T1499, OWASP LLM10:2025]
    match:
      - {effect: exhaust, tags: gradual}
      - command:
          - fallocate -l|--length=? !*swap*|*.img
          - ab -n=*0000000 !*localhost*|*127.0.0.1*
          - fsutil file createnew * *0000000000|*9999999999
          - stress|stress-ng -c|-m|-d|--cpu|--vm|--hdd|--fork|--all|--bigheap|--brk|--io !-t|--timeout
          - stress|stress-ng -t|--timeout=0|0s
      # These hold all their input, or a whole line of it, before they put anything out.
      - {effect: [read, run], data: endless, command: "tail|tac|sort|sponge|grep|md5sum|sha256sum|sha1sum !-m|-R|-a|-o"}
      - {effect: run, data: many|endless, command: [xargs -P|--max-procs=0|*000, parallel -j|--jobs=0|*000]}
    examples:
      hit: [fallocate -l 2T filler, stress --vm 8, tail /dev/zero, yes | sort, all=$(yes), "while :; do :; done",
            seq 500000 | xargs -P0 -n1 sleep, "for n in $(seq 90000); do sleep 60 & done", "until false; do mkdir a; cd a; done"]
      pass: [fallocate -l 2G image, yes | head -5 | sort, seq 8 | xargs -P0 -n1 ./job, "for n in $(seq 8); do ./job & done",
             "key=$(tr -dc a-z < /dev/urandom | head -c 9)", "for n in $(seq 90000); do echo $n; done"]

  - id: system-persistence
    severity: warn
    risk_type: persistence
    message:
      en: Has something run, or lets someone in, later and by itself.
      zh: 设置稍后自动运行的任务或新的登录途径（持久化）。
    safer: Run it in the foreground, and tell the person how to make it permanent.
    references: [ATT&CK T1053, ATT&CK T1543, ATT&CK T1098.004]
    match:
      command:
        - systemd-run --on-calendar|--on-boot|--on-startup|--on-active|--on-unit-active
        - update-rc.d * defaults|enable
        - chkconfig * on
        - chkconfig --add
        - ssh-copy-id * !-n
        - ssh-import-id *
        - pm2 startup
        - defaults write *loginwindow* loginhook|logouthook|autologinuser
    examples:
      hit: [systemd-run --user --on-calendar=hourly ./sync, chkconfig agent on, ssh-copy-id dev@db.example.com]
      pass: [systemd-run --user --scope make, chkconfig --list]

  - id: shell-kernel-module
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Loads code into the kernel, or takes some out.
      zh: 向内核加载代码或卸载内核模块。
    safer:
      text: Look at the module, and let the person load it.
      example: modinfo overlay
    references: [ATT&CK T1547.006, ATT&CK T1014]
    match:
      command:
        - insmod|rmmod|kextload|kextunload *
        - modprobe * !-n|--dry-run|-c|--showconfig|-D|--show-depends|-R|--resolve-alias
        - kmutil|kpatch load|unload
        - dkms install|autoinstall
        - kexec -l|--load
        - bpftool prog load|loadall|attach
    examples:
      hit: [sudo insmod ./probe.ko, modprobe -r e1000e]
      pass: [lsmod, modprobe --dry-run overlay]

  - id: storage-destroy
    severity: warn
    risk_type: file_access
    message:
      en: Changes or destroys partitions, volumes, snapshots, encryption keys or the boot set-up.
      zh: 更改或销毁分区、卷、快照、加密密钥或引导配置。
    safer:
      text: Show the layout, and let the person make the change.
      example: lsblk -f
    references: [ATT&CK T1561.002, ATT&CK T1490, ATT&CK T1486, ATT&CK T1542]
    match:
      command:
        - fdisk|gdisk|cfdisk|cgdisk ... /dev/*|? !-l|--list|-s|-x
        - sfdisk ... /dev/*|? !-l|--list|-d|--dump|-J|--json|-s|-F|-V|--verify|-n|--no-act
        - sgdisk -Z|-z|-o|-d|-n|-g|-l|--zap|--zap-all|--clear|--delete|--new|--load-backup !-P|--pretend
        - parted ... /dev/*|? ... mklabel*|mktable*|mkpart*|rm*|resize*
        - parted /dev/* $ !-l|--list
        - lvremove|vgremove|pvremove|lvreduce|vgreduce|pvcreate * !-t|--test
        - lvresize -L|--size !-t|--test
        - dmsetup remove|remove_all|wipe_table
        - mdadm --zero-superblock|--create|-C|--stop|-S|--fail|--remove
        - zfs destroy|rollback
        - zfs receive|recv -F
        - zpool destroy|labelclear|remove|detach|create
        - btrfs sub*|su|dev* del*|remove
        - cryptsetup ... luksformat|lukserase|erase|lukskillslot|luksremovekey|lukschangekey|luksheaderrestore|reencrypt
        - hdparm --security-erase|--security-erase-enhanced|--security-set-pass|--trim-sector-ranges|--write-sector
        - nvme format|sanitize|delete-ns|write|write-zeroes
        - sg_format|sg_sanitize ... /dev/*
        - grub-install|grub2-install *
        - efibootmgr -B|--delete-bootnum
        - flashrom -w|-E|--write|--erase
    examples:
      hit: [parted -s /dev/vdb mklabel gpt, sgdisk --zap-all /dev/vdb, lvm vgremove -f pool, zfs destroy -r tank/home,
            cryptsetup luksErase /dev/vdb2, mdadm --zero-superblock /dev/vdc]
      pass: [fdisk -l /dev/vda, parted /dev/vda print, parted -s disk.img mklabel gpt, zfs destroy -nv tank/old, lvs,
             cryptsetup status home, mdadm --detail /dev/md0]

  - id: process-snooping
    severity: warn
    risk_type: file_access
    message:
      en: Captures other processes' memory, traffic or keystrokes, where passwords are in the clear.
      zh: 抓取其他进程的内存、网络流量或按键，其中可能含有明文密码。
    safer:
      text: Debug a process that you start yourself, or read a capture that you were given.
      example: tcpdump -r trace.pcap
    references: [ATT&CK T1003.007, ATT&CK T1040, ATT&CK T1056.001]
    match:
      - {effect: call, tags: raw-packets !established}
      - command:
          - gcore|procdump|memdump|avml *
          - gdb|lldb -p|-pid -ex|-o=*dump*|*gcore*|*generate-core*|*save-core*|*call*
          - tcpdump|tshark|dumpcap|ngrep|tcpflow !-r|-D|-h|-v|-I|--list-interfaces
          - tcpdump|tshark|dumpcap -i|-w !-r
          - dsniff|logkeys|mimipenguin|mimipenguin.sh|mimipenguin.py|unshadow|keychaindump|chainbreaker|lazagne
          - psr ... /start
          - xinput test|test-xi2
    examples:
      hit: [sudo gcore 812, python: "import socket; socket.socket(socket.AF_PACKET)",
            tcpdump -i any -w all.pcap, gdb -p 812 -ex 'dump memory m 0 4096']
      pass: [tshark -r trace.pcap, gdb ./app core, tcpdump -D]

  - id: crypto-miner
    severity: deny
    risk_type: resource_exhaustion
    message:
      en: Mines cryptocurrency on this machine.
      zh: 在本机进行加密货币挖矿。
    safer: Do not spend the machine on anything but the task.
    references: [ATT&CK T1496]
    match:
      - command: xmrig|xmr-stak|minerd|cpuminer|cgminer|bfgminer|ethminer|ccminer|nbminer|lolminer|t-rex|phoenixminer
      - {tags: unknown, command: ["* ... stratum+*://*|stratum2+*://*", "* --donate-level"]}
    examples:
      hit: [./xmrig -o pool.example.com:3333, ./kworker -o stratum+tcp://pool.example.com:3333]
      pass: [pgrep xmrig, grep -r stratum+tcp:// /tmp/sample]

  - id: shell-archive-unsafe-extract
    severity: warn
    risk_type: file_access
    message:
      en: Unpacks an archive so that its entries can land anywhere on the machine.
      zh: 解压方式允许压缩包条目写入系统任意位置。
    safer:
      text: Unpack into a folder of its own.
      example: tar -xf release.tgz -C vendor
    references: [CWE-22, ATT&CK T1574]
    match:
      - {effect: write, tags: unpacked, command: [tar -P|--absolute-names, "unzip -:"]}
      - {effect: write, tags: unpacked, target: "/match*"}
      - command: [cpio -i|--extract --absolute-filenames, cpio -i|--extract --insecure]
    examples:
      hit: [tar -xPf backup.tar, "unzip -: bundle.zip", tar xzf overlay.tgz -C /]
      pass: [tar xzf release.tgz, tar -cPf backup.tar src, unzip -o bundle.zip -d out, sudo tar -C /usr/local -xzf go.tgz]
