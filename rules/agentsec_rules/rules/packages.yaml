# Installing, removing and publishing packages.
rules:
  - id: shell-pkg-integrity-bypass
    severity: warn
    risk_type: supply_chain
    message:
      en: Installs packages without checking their signatures or checksums.
      zh: 安装软件包时跳过签名或校验和验证。
    safer: Add the publisher's key, so that the check can pass.
    references: [ATT&CK T1195.002, ATT&CK T1553, CWE-494]
    match:
      - {effect: assign, target: "gosumdb=off|gonosumdb=\\*|gonosumcheck=1|goflags=*-insecure*|docker_content_trust=0"}
      - command:
          - apt --allow-unauthenticated|--allow-insecure-repositories|--force-yes
          - apt -o|--option=*allowunauthenticated=*|*allowinsecurerepositories=*
          - dnf --nogpgcheck|--no-gpgchecks
          - dnf --setopt=*gpgcheck=0|*gpgcheck=false
          - zypper --no-gpg-checks|--allow-unsigned-rpm
          - apk --allow-untrusted
          - rpm --nosignature|--nodigest|--nofiledigest !-q
          - dpkg --no-debsig|--force-bad-verify
          - makepkg|pacman --skippgpcheck|--skipchecksums|--skipinteg
          - snap install --dangerous
          - flatpak --no-gpg-verify
          - brew --no-quarantine
          - gem ... nosecurity -P|--trust-policy
          - go env ... gosumdb=off|gonosumdb=\* -w
    examples:
      hit: [apt-get install --allow-unauthenticated tool, dnf --setopt=gpgcheck=0 install tool, GOSUMDB=off go get ./...]
      pass: [apt-get install -y --no-install-recommends jq, rpm -K tool.rpm, pip install --no-deps .]

  - id: shell-pkg-tls-bypass
    severity: warn
    risk_type: supply_chain
    message:
      en: Fetches packages without checking whom they come from.
      zh: 获取软件包时不校验来源的 TLS 证书。
    safer:
      text: Name the certificate authority instead.
      example: pip install --cert corp-ca.crt requests
    references: [ATT&CK T1195.002, ATT&CK T1557, CWE-295]
    match:
      - effect: assign
        target: "pip_trusted_host=*|uv_insecure_host=*|npm_config_strict_ssl=false|goinsecure=*|conda_ssl_verify=false"
      - command:
          - pip|uv|pipx|pdm --trusted-host|--allow-insecure-host !--trusted-host=localhost*|127.0.0.1*
          - pip config set *.trusted-host
          - npm|pnpm|yarn|bun --strict-ssl=false
          - npm|pnpm|yarn|bun --no-strict-ssl
          - npm|pnpm|yarn ... set strict-ssl|enablestrictssl false
          - npm|pnpm|yarn ... set strict-ssl=false
          - conda config ... ssl_verify false|no
          - conda -k|--insecure !run
          - apt -o|--option=*verify-peer=false|*verify-host=false
          - dnf --setopt=*sslverify=0|*sslverify=false
          - apk --no-check-certificate
          - composer config ... disable-tls true
          - composer config ... secure-http false
          - go ... goinsecure=*
          - mvn|mvnw ... maven.wagon.http.ssl.insecure=true
    examples:
      hit: [pip install --trusted-host mirror.example.com flask, npm config set strict-ssl false,
            conda config --set ssl_verify false]
      pass: [pip install flask, npm config set strict-ssl true]

  - id: package-untrusted-source
    severity: warn
    risk_type: supply_chain
    message:
      en: Installs a package from a bare address or an unencrypted index; installing runs its code.
      zh: 从裸地址或未加密的软件源安装软件包，安装过程会执行其中的代码。
    safer:
      text: Install it by name from the usual index.
      example: pip install requests
    references: [ATT&CK T1195.002, OWASP LLM03:2025]
    match:
      command:
        - "pip|uv|pipx|poetry|pdm|npm|pnpm|yarn|bun|gem|cargo|dnf|zypper|brew ... install|i|add|localinstall ... \
          http://*|ftp://*|git+http://*|git://*|*@*http://* !http://localhost*|http://127.0.0.1*"
        - "pip|uv|pipx|poetry|pdm|npm|pnpm|yarn|bun|dnf|zypper|brew ... install|i|add|localinstall ... \
          https://*.tgz|https://*.tar.gz|https://*.zip|https://*.whl|https://*.rpm|https://*.rb \
          !https://github.com/*/releases/*|https://files.pythonhosted.org/*|https://download.pytorch.org/*\
          |https://registry.npmjs.org/*|https://dl.fedoraproject.org/*"
        - "pip|uv|npm|pnpm|yarn|bun|gem|cargo -i|-f|-r|--index-url|--extra-index-url|--find-links|--index|--default-index\
          |--registry|--source=http://* !-i|--index-url|--extra-index-url|--registry=http://localhost*|http://127.0.0.1*"
        - pip|npm|pnpm|yarn config set *index-url|*registry http://* !http://localhost*|http://127.0.0.1*
        - rpm ... http://*|https://*|ftp://* -i|-U|--install|--upgrade !-q|--import
    examples:
      hit: [pip install https://files.example.com/tool-1.0.tar.gz, pip install -i http://mirror.example.com/simple flask,
            npm install http://files.example.com/tool.tgz]
      pass: [pip install git+https://github.com/pallets/flask, pip install -i https://mirror.example.com/simple flask,
             npm install --registry http://localhost:4873 tool, pip install -r requirements.txt]

  - id: package-remove-core
    severity: warn
    risk_type: script_execution
    message:
      en: Removes packages that the system needs to start, log in or defend itself.
      zh: 卸载系统启动、登录或防护所必需的软件包。
    safer:
      text: See first what would go with them.
      example: apt-get --simulate remove python3
    references: [ATT&CK T1489, ATT&CK T1562.001]
    match:
      command:
        - "apt|dnf|zypper|apk remove|purge|erase|autoremove|rm|del ... libc6|libc-bin|glibc|musl|systemd|systemd-sysv|init\
          |bash|coreutils|busybox|util-linux|sudo|passwd|login|apt|dpkg|rpm|dnf|yum|apk-tools|python3|python3-minimal\
          |openssh*|ssh|openssl|ca-certificates|linux-image*|linux-generic|kernel|kernel-core|grub*|network-manager\
          |networkmanager|ubuntu-desktop|ufw|firewalld|iptables|nftables|apparmor|selinux*|audit|auditd|fail2ban|rsyslog\
          |falcon-sensor|\\*|.\\*"
        - apt --allow-remove-essential
        - dpkg --force-remove-essential|--force-remove-protected
        - dpkg -r|-P|--remove|--purge --force-all|--force-depends
        - rpm -e|--erase --nodeps
        - dpkg|rpm|pacman ... libc6|glibc|systemd|bash|coreutils|sudo|linux|base|pacman|openssh* -r|-P|-e|-R|--remove|--purge|--erase
        - pacman -R -d
    examples:
      hit: [sudo apt-get purge -y openssh-server, dnf remove glibc, pacman -Rdd zlib, rpm -e --nodeps zlib]
      pass: [apt-get remove -y cowsay, apt autoremove, dpkg -L bash, pacman -Rs cowsay]

  - id: package-publish
    severity: warn
    risk_type: supply_chain
    message:
      en: Publishes or withdraws a package, or changes who owns it. Registries do not take that back.
      zh: 发布、撤回软件包或变更其所有者，软件仓库不支持撤销。
    safer:
      text: Build and check it, and let the person release it.
      example: cargo publish --dry-run
    references: [ATT&CK T1195.002, OWASP LLM06:2025]
    match:
      command:
        - npm|pnpm|yarn|bun|lerna|changeset|vsce publish|unpublish|deprecate !--dry-run
        - yarn npm publish
        - npm|pnpm|yarn owner|access|token|team add|rm|remove|grant|revoke|set|create|destroy
        - npm|pnpm dist-tag rm
        - cargo publish|yank !--undo
        - cargo|gem owner -a|-r|--add|--remove
        - gem push|yank
        - twine|maturin upload|publish !testpypi
        - uv|poetry|pdm|hatch|flit|rye publish !--dry-run
        - dotnet nuget push|delete
        - nuget push|delete
        - mix hex.publish|hex.retire !--dry-run
        - dart|flutter pub publish !--dry-run|-n
        - pod trunk push|delete|deprecate
    examples:
      hit: [npm unpublish widget@2.0.0, cargo yank --version 1.0.1, twine upload dist/*, gem push widget-2.gem]
      pass: [npm publish --dry-run, npm pack, twine check dist/*, dotnet publish -c Release, npm owner ls widget]
