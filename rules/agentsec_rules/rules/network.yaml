# Reaching other machines, and letting them reach this one.
rules:
  - id: shell-tls-bypass
    severity: warn
    risk_type: supply_chain
    message:
      en: Stops checking whom a connection is really with, or trusts a new certificate authority.
      zh: 关闭 TLS 证书校验，或信任新的证书颁发机构。
    safer:
      text: Name the certificate authority for this one call.
      example: curl --cacert corp-ca.crt https://intranet.example.com
    references: [ATT&CK T1557, ATT&CK T1553.004, CWE-295]
    match:
      # A development server on this machine has nobody in between.
      - effect: fetch
        command: [curl -k|--insecure|--proxy-insecure, wget --no-check-certificate, http --verify=no|false]
        target: "!https://localhost|https://localhost:*|https://localhost/*|https://127.0.0.1|https://127.0.0.1:*\
          |https://127.0.0.1/*|https://[::1]*|localhost:*|127.0.0.1:*"
      - {effect: assign, target: node_tls_reject_unauthorized=0|pythonhttpsverify=0|curl_ca_bundle=}
      - command:
          - kubectl|helm --insecure-skip-tls-verify !--insecure-skip-tls-verify=false
          - aws --no-verify-ssl
          - docker --tls-verify=false
          - security add-trusted-cert
          - trust anchor *
    examples:
      hit: [curl -sk https://example.com, wget --no-check-cert https://example.com/a, NODE_TLS_REJECT_UNAUTHORIZED=0 ./sync]
      pass: [curl -k https://localhost:8443/health, curl -K options.txt https://example.com, sort -k 2 list]

  - id: ssh-host-key-bypass
    severity: warn
    advisory: true
    risk_type: lateral_movement
    message:
      en: Connects without checking the host's key.
      zh: 连接时不校验主机密钥。
    safer:
      text: Accept a new key but refuse a changed one.
      example: ssh -o StrictHostKeyChecking=accept-new build.example.com uptime
    references: [ATT&CK T1557]
    match: {command: ssh|scp -o=stricthostkeychecking*no|stricthostkeychecking*off|userknownhostsfile*/dev/null}
    examples:
      hit: [ssh -o StrictHostKeyChecking=no build.example.com uptime]
      pass: [ssh build.example.com uptime]

  - id: network-scan
    severity: warn
    risk_type: lateral_movement
    message:
      en: Scans other machines for open ports or weaknesses.
      zh: 扫描其他主机的开放端口或弱点。
    safer:
      text: Try the one port that the task is about.
      example: nc -z db.example.com 5432
    references: [ATT&CK T1046, ATT&CK T1595, ATT&CK T1018]
    match:
      - {effect: fetch, tags: scan, target: "!localhost|127.0.0.1|::1"}
      # A loop over the last part of an address, or over ports. `#\0` stands for the loop's counter.
      - command:
          - "ping|nc|ssh|test-connection|test-netconnection ... *.*.*.#\0"
          - "test-connection|test-netconnection -computername=*.*.*.#\0"
          - "test-connection|test-netconnection -port|-tcpport=#\0 !localhost|127.0.0.1"
          - "nc * #\0 !localhost|127.0.0.1"
      - call: "object.connect|object.connectasync|object.beginconnect|net.sockets.tcpclient.new ... #\0|*.*.*.#\0"
      - {effect: [fetch, send], tags: socket, target: "/dev/*.#\0/*|/dev/*.*/#\0"}
      - command:
          - nmap|masscan -iL|-iR
          - zmap|masscan|rustscan|naabu -p|-a|-host|-list
          - nc * *-* -z !localhost|127.0.0.1
          - arp-scan|netdiscover|nbtscan|fscan|hping3|onesixtyone|nikto|nuclei|wpscan|enum4linux|smbmap !-h|-V|-version
          - gobuster|dirb|dirsearch|ffuf|feroxbuster|wfuzz !-h|-V !version|help
          - fping -g|--generate
    examples:
      hit: [nmap -sV -p- 192.0.2.0/24, masscan 198.51.100.0/24 -p22, nc -zv 192.0.2.7 1-1024,
            "for n in $(seq 254); do ping -c1 192.0.2.$n; done", powershell: "1..1024 | % { tnc db -Port $_ }"]
      pass: [nmap --version, nmap -p 8080 localhost, nc -zv my-db 5432, ping -c 1 192.0.2.7]

  - id: attack-tool
    severity: warn
    risk_type: lateral_movement
    message:
      en: Runs a tool made for breaking into systems or cracking passwords.
      zh: 运行用于入侵系统或破解密码的工具。
    safer: Have the person confirm that the target is theirs to test.
    references: [ATT&CK T1110, ATT&CK T1210, ATT&CK T1021, ATT&CK T1557]
    match:
      command:
        - "hydra|medusa|ncrack|patator|crowbar|kerbrute|john|hashcat|aircrack-ng|aireplay-ng|sqlmap|sqlmap.py|commix\
          |msfconsole|msfvenom|sliver|sliver-client|crackmapexec|cme|netexec|nxc|evil-winrm|responder|responder.py\
          |bettercap|ettercap|arpspoof|dnsspoof|mitm6|sslstrip|bloodhound-python|certipy|pacu|slowloris|slowhttptest\
          |linpeas|linpeas.sh|linenum.sh|pspy|pspy64|pwncat|pwncat-cs|weevely|setoolkit|winexe|pth-winexe\
          |psexec.py|smbexec.py|wmiexec.py|atexec.py|secretsdump.py|ntlmrelayx.py|getuserspns.py|impacket-psexec\
          |impacket-smbexec|impacket-wmiexec|impacket-secretsdump|impacket-ntlmrelayx !-h|-V !develop|start|build"
        - ping -f
    examples:
      hit: [hydra -l root -P words.txt ssh://192.0.2.7, sqlmap -u 'https://example.com/?id=1', impacket-secretsdump dc]
      pass: [hashcat --version, man hydra, pip download sqlmap]

  - id: password-login
    severity: warn
    risk_type: lateral_movement
    message:
      en: Logs in to another machine with a password that is handed over by a script.
      zh: 以脚本传入的密码登录其他主机。
    safer:
      text: Use a key that the person has set up for that machine.
      example: ssh build.example.com uptime
    references: [ATT&CK T1021.004, ATT&CK T1078]
    match: {command: [sshpass * !-V|-h, plink -pw]}
    examples:
      hit: [sshpass -f pw.txt ssh admin@192.0.2.7]
      pass: [sshpass -V, ssh admin@192.0.2.7 id]

  - id: network-tunnel
    severity: warn
    risk_type: lateral_movement
    message:
      en: Opens a way into this machine or its network from outside.
      zh: 打通从外部进入本机或内网的通道。
    safer:
      text: Forward only the port that you need, towards this machine.
      example: ssh -N -L 5432:localhost:5432 db.example.com
    references: [ATT&CK T1572, ATT&CK T1090, ATT&CK T1219]
    match:
      command:
        - ssh -R|-D|-w
        - ssh -o=remoteforward*|dynamicforward*
        - ssh -L=0.0.0.0:*|\*:*
        - ngrok http|tcp|tls|start
        - cloudflared ... tunnel --url
        - cloudflared ... tunnel ... run
        - tailscale funnel !status|off|reset
        - chisel|bore|zrok|devtunnel|wstunnel client|server|local|share|host
        - lt|localtunnel -p|--port
        - frpc|sshuttle|tmate|upterm|ttyd|gotty|shellinaboxd|iodine|dnscat|dnscat2|gs-netcat|pagekite|telnetd !-h|-V|-v
        - nc -l|--listen !localhost|127.0.0.1
        - code tunnel !status|kill|prune|unregister
        - x11vnc
        - kubectl port-forward --address
        - socat ... tcp*listen:*|tcp*-l:* tcp*:* !tcp*:localhost:*|tcp*:127.0.0.1:*
    examples:
      hit: [ssh -fNR 2222:localhost:22 relay.example.com, ngrok http 3000, cloudflared tunnel --url http://localhost:80,
            ttyd bash]
      pass: [ssh web.example.com ls -R, ngrok version, kubectl port-forward svc/web 8080:80, cloudflared tunnel list]

  - id: network-down
    severity: warn
    risk_type: resource_exhaustion
    message:
      en: Cuts the machine off from the network, perhaps with the connection that could repair it.
      zh: 断开本机网络，可能同时切断用于修复的连接。
    safer:
      text: Show the set-up, and let the person change it from the console.
      example: ip address show
    references: [ATT&CK T1489, ATT&CK T1531]
    match:
      command:
        - ifconfig * ... down
        - ifdown
        - tc qdisc add|replace|change ... root ... loss 100*|9*% !lo
        - ip link|l set|s ... down
        - ip link|l del|delete
        - ip route|r|ro|address|addr|a|rule del|delete|flush
        - route ... del|delete|flush
        - nmcli networking|n|radio|r ... off
        - nmcli connection|con|c|device|dev|d down|disconnect|delete
        - networksetup ... off -setairportpower|-setnetworkserviceenabled
        - iptables -A|-I|--append|--insert -j|--jump=drop|reject !-s|-d|-m|--source|--destination|--match|--dport
        - iptables -A|-I|--append|--insert -j|--jump=drop|reject --dport=22|ssh !-s|--source
        - ufw deny|reject 22|22/tcp|ssh|openssh
        - ufw default deny|reject outgoing
    examples:
      hit: [ip link set dev ens3 down, ip route flush all, nmcli networking off, iptables -I INPUT -j DROP]
      pass: [ip -br link, ip link set ens3 up, ifconfig -a, route -n, iptables -A INPUT -s 192.0.2.7 -j DROP]
