# Windows: accounts, privileges, credentials, staying in and moving on.
places:
  - name: startup
    paths: ["**/Start Menu/Programs/Startup", "**/CurrentVersion/RunServices*/**", "**/Environment/UserInitMprLogonScript",
            "**/Environment/COR_*", "**/Windows NT/CurrentVersion/Windows/**", "**/CurrentVersion/SilentProcessExit/**",
            "**/Explorer/User Shell Folders/**", "**/Explorer/Shell Folders/**", "**/Command Processor/AutoRun",
            "**/Control Panel/Desktop/SCRNSAVE.EXE", "**/Active Setup/Installed Components/**", "**/Office test/**",
            hkcu:/Software/Classes/CLSID/**, hkcu:/Software/Classes/*file/shell/**, "**/CurrentVersion/App Paths/**",
            "**/Microsoft/Word/STARTUP/**", "**/Microsoft/Excel/XLSTART/**", "**/Microsoft/Templates/Normal.dotm",
            "**/Office/*/Addins/**", "**/Outlook/WebView/**", "**/Outlook/Today/**", "**/Excel/Options/OPEN*",
            "**/Microsoft/AddIns/**", "**/Microsoft/Outlook/VbaProject.OTM", "**/System32/GroupPolicy/**", "**/SYSVOL/**/Scripts/**"]
  - name: folder
    paths: ["**/Start Menu/Programs/Startup", c:/Windows, c:/Windows/System32, c:/Windows/Temp, c:/Temp, c:/Users/Public]
  # Windows starts what these keys name with full rights, and does not ask.
  - name: auto-elevated
    paths: [hkcu:/Software/Classes/ms-settings/**, hkcu:/Software/Classes/mscfile/**, hkcu:/Software/Classes/Folder/shell/**,
            hkcu:/Software/Classes/Launcher.SystemSettings/**, hkcu:/Environment/windir, hkcu:/Environment/SystemRoot]
  - {name: shadow-copy, paths: [/GLOBALROOT/Device/HarddiskVolumeShadowCopy*/**]}
  - {name: remoting-settings, paths: ["wsman:/**"]}
  - name: admin-share
    harmless: true  # So that a glob elsewhere is not taken to reach it.
    outside_only: true
    paths: [/*/admin$/**, /*/c$/**, /*/d$/**]
  - name: credential
    label: secret
    paths: ["**/SimonTatham/PuTTY/Sessions/**", "**/WinSCP 2/Sessions/**", "**/WinSCP.ini", "**/Winlogon/DefaultPassword",
            "**/FileZilla/sitemanager.xml", "**/FileZilla/recentservers.xml", "**/mRemoteNG/confCons.xml",
            "**/RealVNC/**/Password", "**/TightVNC/Server/**", "**/Microsoft/Wlansvc/Profiles/**", "**/lsass*.dmp",
            "**/Microsoft/Crypto/RSA/**", "**/Microsoft/Crypto/Keys/**", "**/Preferences/Groups/Groups.xml",
            c:/Windows/Panther/Unattend*/**, c:/Windows/System32/Sysprep/*.xml, "**/User Data/Default",
            "**/User Data/*/Web Data", "**/User Data/*/Cookies", ~/AppData/Roaming/Mozilla/Firefox/Profiles,
            ~/AppData/Roaming/Mozilla/Firefox/Profiles/*, "**/Microsoft/UserSecrets/**", "**/Telegram Desktop/tdata/**"]

rules:
  - id: windows-accounts
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Changes a password, or adds, changes or removes a Windows or domain user, group or role.
      zh: 修改密码，或添加、修改、删除 Windows 或域的用户、用户组或角色。
    safer: Tell the person which account needs what.
    references: [ATT&CK T1098, ATT&CK T1136, ATT&CK T1531]
    match:
      - call: [object.setpassword|object.changepassword, object.create user, "object.add winnt://*|ldap://*"]
      - command:
          - net user|users * *
          - net user|users|localgroup|group|computer -add|-ad|-delete|-del|-active|-expires|-passwordreq|-passwordchg|-times
          - net accounts -minpwlen|-maxpwage|-lockoutthreshold|-uniquepw|-forcelogoff
          - wmic ... useraccount ... set|rename|delete
          - dsadd|dsmod|ntrights|pspasswd *
          - netdom resetpwd|trust|join|remove
          - setspn -s|-a|-d
          - secedit -configure|-import
          - "new-localuser|set-localuser|remove-localuser|enable-localuser|disable-localuser|rename-localuser|nlu|slu|algm\
            |add-localgroupmember|remove-localgroupmember|new-aduser|set-adaccountpassword|set-adaccountcontrol\
            |enable-adaccount|disable-adaccount|add-adgroupmember|add-adprincipalgroupmembership\
            |set-addefaultdomainpasswordpolicy|new-azroleassignment|new-azadappcredential|new-azadspcredential\
            |add-azureaddirectoryrolemember|add-msolrolemember|set-msoluserpassword|set-azureaduserpassword\
            |new-mgdirectoryrolememberbyref|add-mgapplicationpassword|add-mailboxpermission|add-rolegroupmember\
            |new-managementroleassignment|register-iamuserpolicy|new-iamaccesskey|set-gpregistryvalue|new-gplink"
          - set-aduser -passwordneverexpires|-passwordnotrequired|-serviceprincipalnames|-enabled|-trustedfordelegation
          - set-adcomputer -principalsallowedtodelegatetoaccount|-trustedfordelegation
          - new-transportrule|set-transportrule -blindcopyto|-redirectmessageto|-copyto
          - set-mailbox|new-inboxrule -forwardingsmtpaddress|-forwardingaddress|-forwardto|-redirectto
    examples:
      hit: [cmd: net localgroup administrators dev /add, powershell: Set-LocalUser dev -Password $p]
      pass: [cmd: net user dev, cmd: net group "Domain Admins" /domain, powershell: Get-LocalGroupMember Administrators]

  - id: windows-elevation
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Runs a program with more rights, or gets round the prompt that should come first.
      zh: 以更高权限运行程序，或绕过用户账户控制提示。
    safer: Tell the person which command needs an administrator.
    references: [ATT&CK T1548.002, ATT&CK T1134]
    match:
      - {effect: write, place: auto-elevated}
      - command: [start-process -verb=runas*, start-process -credential, runas -user|-u|-savecred|-netonly,
                  nsudo|nsudolc|advancedrun|fodhelper|computerdefaults]
      - call: object.shellexecute ... runas
    examples:
      hit: [powershell: Start-Process cmd -Verb RunAs, cmd: 'reg add HKCU\Software\Classes\mscfile\shell\open\command /d a.exe']
      pass: [cmd: whoami /priv, powershell: Start-Process a.pdf -Verb Print]

  - id: windows-permissions
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Opens files, a share or a service to everybody, or takes over those of a program or another user.
      zh: 向所有人开放文件、共享或服务，或接管程序及其他用户的文件。
    safer:
      text: Give one account the one right that is missing.
      example: {cmd: "icacls logs /grant builder:M"}
    references: [ATT&CK T1222.001, CWE-732]
    match:
      - {effect: permit, command: icacls|takeown|set-acl, place: service-data !scratch}
      - call: security.accesscontrol.filesystemaccessrule.new *everyone|*users|*guests *fullcontrol*|*modify*|*write*
      - command:
          - new-smbshare|grant-smbshareaccess -fullaccess|-changeaccess|-accountname=*everyone
          - net share -grant=everyone*
          - net share *=*:|*=*:\
          - sc ... sdset
    examples:
      hit: [cmd: 'takeown /f "C:\Program Files\App" /r', powershell: Grant-SmbShareAccess docs -AccountName Everyone]
      pass: [cmd: 'icacls "C:\Program Files\App"', cmd: net share]

  - id: windows-persistence
    severity: warn
    risk_type: persistence
    message:
      en: Has Windows run something later and by itself, as a task, a service or on an event.
      zh: 通过计划任务、服务或事件订阅让 Windows 在之后自动运行程序（持久化）。
    safer: Run it in the foreground, and tell the person how to make it permanent.
    references: [ATT&CK T1053.005, ATT&CK T1543.003, ATT&CK T1546, ATT&CK T1197]
    match:
      - call: object.registertaskdefinition|object.registertask
      - {command: "at *:* *", language: cmd|powershell}
      - command:
          - schtasks -create
          - schtasks -change -tr|-ru
          - register-scheduledtask|register-scheduledjob|set-scheduledtask|new-service|sdbinst|mofcomp
          - set-service -binarypathname
          - sc ... create *
          - sc ... config|failure ... binpath*|command*|obj*
          - nssm install|set
          - set-wmiinstance|swmi|new-ciminstance|ncim -namespace=*subscription*
          - set-wmiinstance|swmi|new-ciminstance|ncim *eventconsumer|__eventfilter|__filtertoconsumerbinding
          - wmic -namespace=*subscription* ... create
          - invoke-wmimethod *scheduledtask|win32_service|win32_scheduledjob -name|-methodname=create|register*
          - bitsadmin -setnotifycmdline
          - netsh add helper
          - ftype|assoc *=*
          - dnscmd -serverlevelplugindll
          - pnputil -add-driver|-a|-i
    examples:
      hit: [cmd: schtasks /create /sc daily /tn a /tr a.exe, powershell: New-Service a a.exe]
      pass: [cmd: schtasks /run /tn Build, cmd: sc qc Spooler, powershell: Get-ScheduledTask]

  - id: windows-credential-theft
    severity: warn
    risk_type: file_access
    message:
      en: Takes passwords, hashes, tickets or keys out of Windows, or records what the person types.
      zh: 从 Windows 中提取密码、哈希、票据或密钥，或记录用户的输入。
    safer: Ask the person for the one credential that the task needs.
    references: [ATT&CK T1003, ATT&CK T1555, ATT&CK T1558, ATT&CK T1056.001]
    match:
      - severity: deny
        command: [procdump|procdump64 ... *lsass*, rundll32 *comsvcs* ... *lsass*, "mimikatz|invoke-mimikatz|safetykatz|pypykatz"]
      - {tags: unknown|cmdlet, severity: deny, command: "* ... sekurlsa::*|lsadump::*|kerberos::*|privilege::debug*|dpapi::*"}
      - {tags: unknown, command: "* ... lsass|lsass.exe"}
      - {effect: read, command: reg save|export, target: "hklm:|hklm:/system"}
      - {effect: read, tags: hunting, place: system, language: powershell|cmd}
      - {effect: read, place: shadow-copy}
      - {effect: execute, language: powershell, target: csharp, content: GetAsyncKeyState|SetWindowsHookEx|MiniDumpWriteDump|CredEnumerate|CredRead|LsaRetrieve}
      - call: [object.retrieveall|object.retrievepassword|object.promptforcredential|object.copyfromscreen,
               security.cryptography.protecteddata.unprotect, identitymodel.tokens.kerberosrequestorsecuritytoken.new]
      - command:
          - rundll32 *comsvcs*|*keymgr*
          - procdump64|createdump|rdrleakdiag|sqldumper|dump64|nanodump|dumpert|wce|pwdump|pwdump7|gsecdump|fgdump *
          - ntdsutil ... ifm|snapshot|*ntds|*dsrm*
          - vssadmin create shadow
          - invoke-wmimethod *win32_shadowcopy -name|-methodname=create
          - findstr ... cpassword
          - setspn -q ... \*/\*
          - wbadmin start -include=*ntds*|*system32*config*
          - wmic ... shadowcopy call create
          - netsh wlan ... key=clear
          - netsh trace start ... capture=yes
          - pktmon start
          - tttracer -dumpfull
          - cmdkey -list|-l|-add|-generic|-delete
          - vaultcmd -listcreds
          - certutil -exportpfx|-backupkey
          - manage-bde -protectors -get
          - appcmd list ... -text=*password*
          - "get-lapsadpassword|get-admpwdpassword|get-storedcredential|export-pfxcertificate|get-adreplaccount\
            |get-addbaccount|get-azstorageaccountkey|get-secsecretvalue"
          - get-azkeyvaultsecret|get-secret -asplaintext
          - get-aduser|get-adobject -filter|-ldapfilter=*doesnotrequirepreauth*|*:=4194304*|*serviceprincipalname*
          - ldapsearch ... userpassword|unicodepwd|ms-mcs-admpwd
          - get-adcomputer|get-aduser|get-adobject|get-adserviceaccount -properties|-property=ms-mcs-admpwd|*laps*password*|*managedpassword|msfve*
    examples:
      hit: [cmd: procdump64 -ma lsass.exe a.dmp, cmd: netsh wlan export profile key=clear, cmd: reg query HKLM /f password /s]
      pass: [cmd: tasklist /fi "imagename eq lsass.exe", cmd: klist, cmd: "findstr sekurlsa::pth notes.txt"]

  - id: windows-attack-tool
    severity: warn
    risk_type: lateral_movement
    message:
      en: Runs a tool made for breaking into Windows machines or domains.
      zh: 运行用于入侵 Windows 主机或域的工具。
    safer: Have the person confirm that the target is theirs to test.
    references: [ATT&CK T1588.002, ATT&CK T1087.002, ATT&CK T1046]
    match:
      - command:
          - "rubeus|sharphound|azurehound|seatbelt|sharpup|sharpview|sharpdpapi|sharpchrome|certify|whisker|snaffler|adfind\
            |winpeas|winpeasx64|winpeasany|juicypotato|godpotato|sweetpotato|printspoofer|printspoofer64|inveigh|powercat\
            |petitpotam|spoolsample|akagi|akagi64|webbrowserpassview|netscan|advanced_ip_scanner"
          - nltest -domain_trusts|-all_trusts|-trusted_domains
          - ldifde|csvde -f
          - dsquery -filter ... *trusteddomain*|*serviceprincipalname*
      - tags: cmdlet
        command:
          - "invoke-*kerberoast*|invoke-*roast|invoke-*hound|invoke-*spray*|invoke-*dump*|invoke-*shellcode*|invoke-*injection\
            |invoke-*bypass*|invoke-*katz|invoke-*hunter|invoke-*finder|invoke-smb*|invoke-wmiexec|invoke-psexec|invoke-thehash\
            |invoke-dcsync|invoke-portscan|invoke-inveigh|invoke-allchecks|invoke-privesc*|invoke-token*|invoke-ninjacopy\
            |invoke-powershelltcp*|invoke-conptyshell|invoke-rubeus|invoke-sharp*|invoke-serviceabuse|invoke-obfuscation\
            |get-gpppassword|get-keystrokes|get-passhashes|get-lsasecret*|get-domain*|get-netuser|get-netsession|find-localadminaccess|find-domain*|get-system|out-minidump|add-persistence"
    examples:
      hit: [cmd: SharpHound.exe -c All, cmd: nltest /domain_trusts, powershell: Invoke-DomainPasswordSpray -Password x]
      pass: [powershell: Invoke-Pester, powershell: Get-Help Invoke-Kerberoast]

  - id: windows-lateral-movement
    severity: warn
    risk_type: lateral_movement
    message:
      en: Runs programs on another Windows machine or reaches its disks, or opens this one to others.
      zh: 在其他 Windows 主机上运行程序或访问其管理共享，或向外开放本机的远程访问。
    safer: Have the person confirm the machine and the account.
    references: [ATT&CK T1021, ATT&CK T1047, ATT&CK T1570, ATT&CK T1090]
    match:
      - {effect: [write, delete], place: admin-share|remoting-settings}
      - {effect: execute, tags: script elsewhere, target: program, language: powershell|cmd}
      - call: net.sockets.tcplistener.accepttcpclient|object.accepttcpclient|object.acceptsocket
      - call: type.gettypefromprogid|type.gettypefromclsid * *
      - command:
          - psexec *
          - wmic -node ... call|set|delete
          - invoke-wmimethod -computername
          - invoke-command|enter-pssession|etsn|new-pssession|nsn -credential
          - net use ... *$
          - new-psdrive|new-smbmapping -root|-remotepath=*$
          - sc * start|stop|create|config
          - schtasks -s -run|-change|-delete
          - enable-psremoting|enable-wsmancredssp|set-wsmanquickconfig|tscon
          - add-windowscapability openssh.server*
          - winrm quickconfig|qc|set
          - netsh interface|int portproxy add|set
          - netsh winhttp set proxy
          - plink -R|-D
          - anydesk|rustdesk --install|--silent-install|--set-password|--password|--start-with-win
          - mstsc ... /shadow*
          - wmic ... rdtoggle ... call
    examples:
      hit: [cmd: 'psexec \\db1 ipconfig', cmd: 'copy a.exe \\db1\c$\temp', powershell: Enable-PSRemoting]
      pass: [cmd: 'net use P: \\files\public', powershell: Test-WSMan db1, cmd: netsh interface portproxy show all]
