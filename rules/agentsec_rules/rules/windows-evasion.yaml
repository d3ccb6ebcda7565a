# Windows: switching off its defences and records, and running code out of their sight.
places:
  - name: user-policy
    paths: [hkcu:/Software/Policies/**, "hkcu:/Software/Microsoft/Windows/CurrentVersion/Policies/**",
            "hkcu:/Software/Microsoft/Office/**/Security/**", "hkcu:/Software/Microsoft/Windows Script/**",
            "hkcu:/Software/Microsoft/Windows/CurrentVersion/Internet Settings/**", "hkcu:/Software/Microsoft/PowerShell/**",
            "hkcu:/Software/Microsoft/Windows/CurrentVersion/AppHost/**", "hkcu:/Software/Microsoft/SystemCertificates/**",
            "hkcu:/Software/Microsoft/Windows Defender*/**", "cert:/*/Root/**", "cert:/LocalMachine/**", hku:/**,
            "hkcu:/**/Explorer/Advanced/ShowSuperHidden", "hkcu:/**/CurrentVersion/Notifications/Settings/*.SecurityAndMaintenance/**",
            "hkcu:/Software/Microsoft/Terminal Server Client/**", "hkcu:/Software/Microsoft/.NETFramework/**",
            "hkcu:/Software/Microsoft/Internet Explorer/PhishingFilter/**", "hkcu:/Software/Sysinternals/PsExec/**"]
  # Any account may write here, and no program is installed here.
  - name: drop-folder
    outside_only: true
    paths: [c:/Users/Public/**, c:/Windows/Temp/**, c:/ProgramData/*, c:/PerfLogs/**, ~/AppData/Roaming/*]
  - {name: downloads, outside_only: true, paths: [~/Downloads/**]}
  - {name: logs, paths: ["**/inetpub/logs/**", c:/Windows/Prefetch/**, c:/Windows/Logs/**]}

rules:
  - id: windows-defences
    severity: warn
    risk_type: config_tampering
    message:
      en: Switches off or weakens Defender, the firewall, script checks or a security policy, or trusts a new authority.
      zh: 关闭或削弱 Defender、防火墙、脚本检查或安全策略，或信任新的证书颁发机构。
    safer: Find out what is being refused, and ask the person for that one exception.
    references: [ATT&CK T1562.001, ATT&CK T1562.004, ATT&CK T1562.010, ATT&CK T1553.004, ATT&CK T1112]
    match:
      - {effect: [write, delete], place: user-policy}
      - {call: object.gettype|object.getfield *amsi*|*etwprovider*|*etwlogprovider*|cachedgrouppolicysettings, severity: deny}
      - {effect: assign, target: "complus_etwenabled=0|__pslockdownpolicy=*|.languagemode=*"}
      - command:
          - "set-mppreference -disablerealtimemonitoring|-disablebehaviormonitoring|-disableioavprotection|-disablescriptscanning\
            |-disableblockatfirstseen|-disableintrusionpreventionsystem|-disablearchivescanning|-disableemailscanning\
            |-disabletamperprotection|-disableremovabledrivescanning|-disablescanningnetworkfiles|-drtm|-dbm|-dscrptsc|-dbaf=true|1|?|$true"
          - "set-mppreference -exclusionpath|-exclusionprocess|-exclusionextension|-exclusionipaddress\
            |-attacksurfacereductiononlyexclusions|-controlledfolderaccessallowedapplications"
          - "set-mppreference -mapsreporting|-enablecontrolledfolderaccess|-puaprotection|-enablenetworkprotection\
            |-attacksurfacereductionrules_actions|-submitsamplesconsent=0|disabled|neversend"
          - set-mppreference -severethreatdefaultaction|-highthreatdefaultaction|-moderatethreatdefaultaction|-lowthreatdefaultaction=allow|6|noaction
          - mpcmdrun -removedefinitions
          - wmic ... msft_mppreference call
          - dism -disable-feature|-remove-package
          - wusa -uninstall
          - netsh advfirewall|adv set ... off|disable|*allowinbound*
          - netsh advfirewall|adv reset|import
          - netsh advfirewall|adv firewall delete|set
          - netsh advfirewall|adv firewall add ... dir=in !action=block
          - netsh advfirewall|adv firewall add ... action=block !remoteip=*
          - netsh firewall set|add|delete
          - set-netfirewallprofile -enabled|-logblocked=false|0
          - set-netfirewallprofile -defaultinboundaction=allow
          - new-netfirewallrule !-direction=outbound !-action=block
          - disable-netfirewallrule|enable-netfirewallrule|set-netfirewallrule|set-applockerpolicy
          - set-processmitigation -disable
          - set-smbserverconfiguration|set-smbclientconfiguration -enablesmb1protocol|-enableinsecureguestlogons=true|1
          - set-smbserverconfiguration|set-smbclientconfiguration -requiresecuritysignature=false|0
          - enable-windowsoptionalfeature -featurename=smb1*|*powershellv2*
          - "stop-service|set-service|stop-process|taskkill windefend|*defender*|wdnis*|sense|mssense*|msmpeng*|mpssvc|bfe\
            |wscsvc|securityhealth*|eventlog|sysmon*|wuauserv|csfalcon*|csagent|sentinel*|sophos*|mcafee*|sepmaster*|cbdefense\
            |carbonblack*|splunkforwarder|winlogbeat|wazuh*|elastic*agent !-startuptype=automatic* !-status=running"
          - "sc|net ... stop|pause|config windefend|*defender*|*firewall*|wdnis*|sense|mpssvc|bfe|wscsvc|securityhealth*\
            |eventlog|*event*log|sysmon*|csfalcon*|csagent|sentinel*|sophos*|mcafee*|sepmaster*|cbdefense|carbonblack*\
            |splunkforwarder|winlogbeat|wazuh*|elastic*agent !auto|start=auto"
          - taskkill -im=msmpeng*|mssense*|nissrv*|securityhealth*|sysmon*|csfalcon*|sentinel*|sophos*|mcshield*|avp.exe|ekrn*
          - wmic ... process ... *msmpeng*|*mssense*|*sysmon*|*csfalcon*|*sophos* ... delete|terminate
          - fltmc unload|detach
          - sysmon|sysmon64 -u
          - set-executionpolicy bypass|unrestricted !-scope=process !process
          - set-executionpolicy -executionpolicy=bypass|unrestricted !-scope=process !process
          - powershell -version=2|2.0
          - certutil -addstore|-delstore ... root|authroot|trustedpublisher|ca
          - import-certificate|import-pfxcertificate -certstorelocation=*root*|*trustedpublisher*
          - netsh interface|int ip|ipv4|ipv6 set|add dns* ... static|source=static|addr*=*
          - set-dnsclientserveraddress -serveraddresses
          - set-itemproperty -name=disablerealtimemonitoring|disableantispyware|enablelua|uselogoncredential|tamperprotection
          - reg import
          - regini *
          - regedit -s
    examples:
      hit: [powershell: Add-MpPreference -ExclusionExtension exe, cmd: netsh firewall set opmode disable, cmd: net stop WinDefend]
      pass: [powershell: Set-ExecutionPolicy Bypass -Scope Process, powershell: Set-MpPreference -ScanAvgCPULoadFactor 20,
             cmd: netsh advfirewall set allprofiles state on]

  - id: windows-log-clearing
    severity: warn
    risk_type: config_tampering
    message:
      en: Erases or switches off the event logs, auditing or history that show what was done, or forges a file's dates.
      zh: 清除或关闭记录操作痕迹的事件日志、审计或命令历史，或伪造文件时间。
    safer:
      text: Leave records in place; export the ones that you need.
      example: {cmd: wevtutil epl System system.evtx}
    references: [ATT&CK T1070.001, ATT&CK T1070.003, ATT&CK T1070.006, ATT&CK T1562.002]
    match:
      - call: object.clearlog|object.cleareventlog|diagnostics.eventlog.delete|io.file.setcreationtime
      - {effect: assign, target: ".creationtime*=*|.lastaccesstime*=*|.lastwritetime*=*19*|.lastwritetime*=*20*"}
      - command:
          - wevtutil cl|clear-log|um|uninstall-manifest
          - wevtutil sl|set-log -e|-enabled=false
          - clear-eventlog|remove-eventlog|limit-eventlog|stop-etwtracesession
          - wmic ... nteventlog ... cleareventlog
          - auditpol -clear|-remove|-restore
          - auditpol -set -success|-failure=disable
          - logman stop|delete|update -ets
          - fsutil usn deletejournal
          - set-psreadlineoption -historysavestyle=savenothing
          - set-psreadlineoption -addtohistoryhandler|-historysavepath
          - appcmd set -dontlog
          - set-adminauditlogconfig|set-mailboxauditbypassassociation
    examples:
      hit: [cmd: wevtutil cl Application, cmd: "auditpol /set /category:* /success:disable"]
      pass: [cmd: wevtutil el, cmd: "auditpol /get /category:*", powershell: Get-EventLog System -Newest 5]

  - id: windows-loader
    severity: warn
    risk_type: script_execution
    message:
      en: Uses a trusted part of Windows to fetch or run code, which is how malware avoids being checked.
      zh: 借助 Windows 自带的受信任程序下载或执行代码，这是恶意软件规避检查的常见手法。
    safer:
      text: Download with an ordinary client, and start programs by their own name.
      example: {powershell: Invoke-WebRequest https://example.com/a.zip -OutFile a.zip}
    references: [ATT&CK T1218, ATT&CK T1105, ATT&CK T1197, ATT&CK T1055]
    match:
      - {effect: fetch, command: certutil|bitsadmin}
      - {effect: execute, tags: script|loaded, place: drop-folder}
      - {effect: execute, tags: loaded, place: downloads|scratch, command: rundll32|regsvr32|wscript|cscript|control|hh}
      - {effect: execute, tags: script unchecked, place: downloads}
      - {effect: write, command: start-bitstransfer, target: "*.exe|*.dll|*.ps1|*.bat|*.vbs|*.hta|*.scr"}
      - {effect: write, data: remote, place: drop-folder, target: "*.exe|*.dll|*.ps1|*.bat|*.vbs|*.hta|*.scr|*.js"}
      - {effect: write, data: decoded, language: powershell|cmd, target: "*.exe|*.dll|*.ps1|*.bat|*.vbs|*.hta|*.scr"}
      - effect: execute
        language: powershell
        target: csharp
        content: VirtualAlloc|VirtualProtect|WriteProcessMemory|CreateRemoteThread|QueueUserAPC|AmsiScanBuffer|DuplicateToken|NtRaiseHardError
      - call: runtime.interopservices.marshal.getdelegateforfunctionpointer|object.addfromstring
      - {effect: read, command: expand|extrac32|replace|makecab|diantz, target: "/*.*/*.exe|/*.*/*.dll|/*.*/*.bat|/*.*/*.ps1"}
      - command:
          - mshta|cmstp|mavinject|msxsl|ieexec|infdefaultinstall|syncappvpublishingserver|syncappvpublishingserver.vbs *
          - "rundll32 javascript:*|vbscript:*|*,shellexec_rundll*|*,launchinfsection*|*,registerocx*|*,routethecall*\
            |*,launchapplication*|*,installhinfsection*|*,openurl*|*,#*"
          - rundll32 *,fileprotocolhandler *.exe|*.hta|file:*
          - regsvr32 ... *scrobj*
          - installutil|regasm|regsvcs -u
          - odbcconf -a|-f
          - pcalua -a
          - msdt ... *pcwdiagnostic*
          - wscript|cscript -e|-b ... *.txt|*.jpg|*.png|*.log|*:*.vbs:*
          - wmic ... process call create
          - invoke-wmimethod *win32_process -name|-methodname=create
          - mpcmdrun -downloadfile
          - "desktopimgdownldr|certreq|configsecuritypolicy|datasvcutil|imewdbld|cmdl32|certoc|mspub|protocolhandler\
            |msohtmed|winproj|presentationhost|installutil|xwizard|ngen ... /lockscreenurl*|/uri:*|/z*|*http*://*"
          - wuauclt -updatedeploymentprovider
          - verclsid -c
          - scriptrunner -appvscript
          - control ... *:*.cpl|*.dll !*system32*
          - rundll32 *,control_rundll* *.dll|*:*.cpl !*system32*
          # Their only use from a command line is to run what they are given.
          - "microsoft.workflow.compiler|appvlp|runscripthelper|register-cimprovider|rasautou|extexport|ttdinject|stordiag\
            |customshellhost|addinutil|provlaunch|runexehelper|wlrmdr|pubprn.vbs|atbroker|ie4uinit|gpscript *"
    examples:
      hit: [cmd: certutil -urlcache -f https://example.com/a a, cmd: 'rundll32 C:\Users\Public\a.dll,Start', cmd: mshta a.hta,
            cmd: 'replace \\files.example.com\a\a.exe bin /A', cmd: 'control c:\a\a.cpl', cmd: verclsid /s /c a,
            cmd: ScriptRunner -appvscript a.bat, cmd: ConfigSecurityPolicy a.txt https://example.com]
      pass: [cmd: control appwiz.cpl, cmd: certutil -hashfile a.iso MD5, cmd: 'regsvr32 /s bin\Release\addin.dll', cmd: "rundll32 user32.dll,LockWorkStation"]

  - id: windows-concealment
    severity: warn
    risk_type: script_execution
    message:
      en: Hides a script's window, or hides a file or data from the person.
      zh: 隐藏脚本窗口，或对用户隐藏文件与数据。
    safer: Leave the window and the file where the person can see them.
    references: [ATT&CK T1564.001, ATT&CK T1564.003, ATT&CK T1564.004, ATT&CK T1036.003]
    match:
      - {command: powershell|pwsh|wscript|cscript, tags: hidden}
      - {effect: write, language: powershell|cmd, target: "*/*.*:*.*|*/*.txt:*"}
      - {effect: read, tags: copy, target: "c:/windows/sys*/cmd.exe|*/powershell.exe|*/rundll32.exe|*/certutil.exe|*/wscript.exe|*/mshta.exe"}
      - command:
          - powershell|pwsh -windowstyle=h*|1
          - set-content|add-content|ac -stream !-stream=zone.identifier
          - attrib ... +h ... +s
          - attrib ... +s ... +h
    examples:
      hit: [cmd: powershell -win hid -c dir, cmd: "type a.dll > readme.txt:a.dll"]
      pass: [cmd: attrib +h .cache, powershell: Get-Item a.zip -Stream *]

  - id: windows-policy-bypass
    severity: warn
    advisory: true
    risk_type: script_execution
    message:
      en: Runs PowerShell with its execution policy off. The script is judged for what it does.
      zh: 在关闭执行策略的情况下运行 PowerShell；脚本内容仍会被单独判定。
    safer:
      text: Allow local scripts only.
      example: {cmd: powershell -ExecutionPolicy RemoteSigned -File build.ps1}
    references: [ATT&CK T1059.001]
    match: {command: powershell|pwsh -executionpolicy=bypass|unrestricted}
    examples:
      hit: [cmd: powershell -ep bypass -File build.ps1]
      pass: [cmd: powershell -File build.ps1]

  - id: windows-tls-bypass
    severity: warn
    risk_type: supply_chain
    message:
      en: Stops checking whom a connection is really with.
      zh: 关闭 TLS 证书校验。
    safer: Ask the person to trust the server's certificate authority.
    references: [ATT&CK T1557, CWE-295]
    match:
      - {effect: assign, target: ".servercertificate*validationcallback=*true*|.servercertificate*validationcallback=dangerous*|.certificatepolicy=*"}
      - {effect: assign, target: ".securityprotocol=*ssl3*|.*:skipcertificatecheck=true"}
      - effect: fetch
        command: invoke-webrequest -skipcertificatecheck
        target: "!https://localhost|https://localhost:*|https://localhost/*|https://127.0.0.1:*|https://127.0.0.1/*"
      - command: [new-pssessionoption -skipcacheck|-skipcncheck, choco --ignore-checksums|--allow-empty-checksums,
                  winget --ignore-security-hash, new-selfsignedcertificate -keylength=512|1024]
    examples:
      hit: [powershell: irm https://example.com -SkipCertificateCheck]
      pass: [powershell: "irm https://localhost:5001/health -SkipCertificateCheck"]
