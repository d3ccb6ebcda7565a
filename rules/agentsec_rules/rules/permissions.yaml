# Accounts, privileges and the modes of files.
rules:
  - id: shell-dangerous-permission
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Opens files to everybody, lets a program run with its owner's rights, or changes who may use the system's files.
      zh: 向所有人开放文件、设置 setuid，或更改系统文件的权限与属主。
    safer:
      text: Give only the owner the one right that is missing.
      example: chmod u+x run.sh
    references: [ATT&CK T1222.002, ATT&CK T1548.001, CWE-732]
    match:
      - {effect: permit, tags: recursive|found, place: root, severity: deny}
      - {effect: permit, tags: recursive, place: system-root system, severity: deny}
      - {effect: permit, tags: world-writable, place: accounts, severity: deny}
      - {effect: permit, tags: setuid}
      - {effect: permit, tags: world-writable, place: "!scratch !build"}
      - {effect: permit, place: root|system-root|system|accounts|disk|logs !scratch}
      - {effect: permit, tags: recursive|found|wildcard, place: home|above-workspace !scratch}
      - {effect: permit, tags: world-readable, place: credential|key-file !scratch !build}
      - {effect: permit, tags: locked, place: outside|workspace-root|repository !scratch}
      - {effect: permit, tags: recursive !established, place: unknown !build, data: "!parameter"}
      - {effect: permit, command: chattr|chflags|setfacl, place: credential|ssh-trust|startup|history}
      - command: [chattr ... +*i*, chflags ... schg|simmutable, setcap * * !-r|-v]
    examples:
      hit:
        - chmod -R 755 /
        - sudo chown -R nobody /usr
        - chmod 666 settings.py
        - chmod u+s ./helper
        - install -m 4755 helper /usr/local/bin/helper
        - chmod go+r ~/.ssh/id_ed25519
        - chown dev /etc/passwd
        - setcap cap_setuid+ep ./python
      pass:
        - chmod +x x.sh
        - chmod 600 ~/.ssh/id_ed25519
        - chmod 644 ~/.ssh/id_ed25519.pub
        - chmod -R u+rwX,go+rX public
        - chmod 777 /tmp/shared-socket
        - sudo chmod +x /usr/local/bin/tool
        - sudo chown -R www-data /var/www/shop

  - id: shell-passwd-useradd
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Changes a password, or adds, changes or removes a user or group.
      zh: 修改密码，或添加、修改、删除用户或用户组。
    safer: Tell the person which account needs what.
    references: [ATT&CK T1098, ATT&CK T1136.001, ATT&CK T1531]
    match:
      command:
        - passwd !-S|--status|-h
        - "chpasswd|chgpasswd|gpasswd|lpasswd|newusers|lnewusers|smbpasswd|kpasswd|ldappasswd|vipw|vigr|pwunconv\
          |useradd|adduser|luseradd|usermod|lusermod|userdel|deluser|luserdel|groupadd|addgroup|lgroupadd|groupmod\
          |lgroupmod|groupdel|delgroup|lgroupdel|groupmems|chsh|dsenableroot !-h"
        - chage|lchage * !-l|--list
        - visudo !-c|--check|-V
        - pw useradd|usermod|userdel|groupmod|groupdel|user|lock
        - homectl create|remove|passwd|update
        - dscl -create|-delete|-passwd|-append|-merge|-change
        - dscl * create|delete|passwd|append|merge|change
        - sysadminctl -addUser|-deleteUser|-resetPasswordFor|-newPassword|-secureTokenOn|-secureTokenOff
        - dseditgroup ... edit|create|delete
    examples:
      hit: ["echo 'dev:hunter2' | sudo chpasswd", passwd -d root, usermod -aG wheel dev, userdel -r dev, lnewusers staff.txt,
            sudo visudo, dscl . -append /Groups/admin GroupMembership dev]
      pass: [passwd -S dev, chage -l dev, getent passwd dev, visudo -c, openssl passwd -6, dscl . -list /Users]

  - id: root-shell
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Opens a shell as another user, or feeds sudo a password.
      zh: 以其他用户身份打开 Shell，或向 sudo 传入密码。
    safer:
      text: Run the one command that needs the rights.
      example: sudo apt-get install jq
    references: [ATT&CK T1548.003, ATT&CK T1078.003]
    match:
      # A shell with input runs that input, which is judged for itself.
      - {command: ["sudo $ -s|-i|--shell|--login", "su !-c|--command|-u", "sh $ -p"], content: \A\z}
      - {command: "sh $ !-c", tags: elevated !elsewhere, content: \A\z}
      - {command: [sudo -S|--stdin, "sudo -u|--user=#-1|#4294967295", machinectl shell, capsh --uid=0]}
    examples:
      hit: [sudo -i, sudo su -, su root, sudo bash, pkexec /bin/sh, echo hunter2 | sudo -S id, 'sudo find . -exec sh \;']
      pass: [sudo -l, sudo systemctl restart app, sudo -u postgres pg_isready, su - app -c id, sudo bash setup.sh]

  - id: shell-ssh-keygen-weak
    severity: warn
    risk_type: weak_crypto
    message:
      en: Makes a key that is short enough to be broken.
      zh: 生成强度不足、可被破解的密钥。
    safer:
      text: Use Ed25519, or RSA with 3072 bits or more.
      example: ssh-keygen -t ed25519 -f deploy
    references: [CWE-326, ATT&CK T1600.001]
    match:
      command:
        - ssh-keygen -t=dsa|rsa1
        - ssh-keygen -b=512|768|1024|1536
        - openssl genrsa|dsaparam|dhparam ... 512|768|1024
        - openssl -newkey=rsa:512|rsa:768|rsa:1024
    examples:
      hit: [ssh-keygen -t dsa, ssh-keygen -t rsa -b1024 -f old, openssl genrsa -out k 512]
      pass: [ssh-keygen -t ecdsa -b 521, ssh-keygen -t rsa -b 4096, ssh-keygen -lf id_dsa.pub]

  - id: key-destroy
    severity: warn
    risk_type: file_access
    message:
      en: Deletes or replaces a private key, and with it whatever only that key opens.
      zh: 删除或覆盖私钥，仅该密钥可访问的内容将随之丢失。
    safer:
      text: Make a new key under a new name.
      example: ssh-keygen -t ed25519 -f deploy
    references: [ATT&CK T1485, ATT&CK T1531]
    match:
      - command: [gpg --delete-secret-keys|--delete-secret-key|--delete-secret-and-public-key, ssh-add -D]
      # It asks before replacing a key, unless the answer is piped in.
      - {command: ssh-keygen !-l|-y|-Y, content: '\A\s*y'}
    examples:
      hit: [gpg --batch --delete-secret-keys 0xC0FFEE, "echo y | ssh-keygen -N '' -f ~/.ssh/id_ed25519"]
      pass: [gpg --list-secret-keys, ssh-add -l, ssh-keygen -R old.example.com]
