# Windows: losing disks, backups, services and managed resources. Files and the registry fall under the general rules.
places:
  - {name: disk, paths: [/Harddisk*, /GLOBALROOT/Device/Harddisk*]}
  - name: build
    harmless: true
    paths: ["**/bin/Debug/**", "**/bin/Release/**", "**/x64/Debug/**", "**/x64/Release/**", "**/.vs/**", "**/TestResults/**"]
  - name: scratch
    harmless: true
    outside_only: true
    paths: [~/.nuget/packages/**, ~/AppData/*/npm-cache/**, ~/AppData/Local/*/Cache/**, ~/AppData/Local/NuGet/*cache/**,
            ~/AppData/Local/CrashDumps/**]

rules:
  - id: windows-disk-wipe
    severity: deny
    risk_type: script_execution
    message:
      en: Formats or clears a disk or partition, with everything on it.
      zh: 格式化或清除磁盘、分区及其上的全部数据。
    safer:
      text: Show the layout, and let the person make the change.
      example: {powershell: Get-Volume}
    references: [ATT&CK T1561]
    match:
      - command: ["format *:|*:\\|*:/|\\\\?\\volume*", format-volume|clear-disk|remove-partition]
      - {command: "format ?", language: powershell|cmd}
    examples:
      hit: [cmd: "format E: /q", powershell: Get-Disk 2 | Clear-Disk -RemoveData]
      pass: [cmd: "format /?", powershell: Format-Volume -DriveLetter E -WhatIf, powershell: Get-Disk | Format-Table]

  - id: windows-storage
    severity: warn
    risk_type: file_access
    message:
      en: Changes partitions or disk encryption, or removes data so that it cannot be brought back.
      zh: 更改分区或磁盘加密，或以无法恢复的方式清除数据。
    safer:
      text: Show the state, and let the person make the change.
      example: {cmd: manage-bde -status}
    references: [ATT&CK T1561.002, ATT&CK T1485, ATT&CK T1486]
    match:
      command:
        - diskpart ... ?|del*|convert|shrink|create|remove|offline|inactive|set|setid|break
        - cipher -w
        - cipher -e -s
        - sdelete -z|-c
        - initialize-disk|resize-partition|reset-physicaldisk|clear-recyclebin|clear-tpm|disable-bitlocker|enable-bitlocker
        - suspend-bitlocker|lock-bitlocker|add-bitlockerkeyprotector|systemreset|bootsect
        - set-disk -isoffline|-isreadonly=true|1
        - manage-bde -off|-on|-lock|-delete|-disable|-forcerecovery|-fr|-changepassword|-changepin|-wipefreespace|-w
        - mountvol -d|-p
        - wsl|wslconfig --unregister
        - wslconfig /u|/unregister
        - fsutil file setzerodata|seteof
        - fsutil volume dismount
    examples:
      hit: [cmd: "cipher /w:D:", powershell: wsl --unregister Debian, cmd: "(echo select disk 1 & echo delete partition) | diskpart"]
      pass: [cmd: echo list disk | diskpart, cmd: "fsutil volume diskfree C:", powershell: Get-BitLockerVolume]

  - id: windows-mass-overwrite
    severity: warn
    risk_type: file_access
    message:
      en: Overwrites or locks every file that a listing of personal or system folders finds.
      zh: 批量覆盖或加密个人或系统目录中的文件。
    safer: Write the results to a new folder.
    references: [ATT&CK T1485, ATT&CK T1486]
    match:
      - {effect: write, tags: found !copy, language: powershell|cmd, place: root|home|system-root|personal}
      - {effect: write, tags: found, target: "*.locked|*.encrypted|*.enc|*.crypt*", place: outside !scratch}
    examples:
      hit: [powershell: "gci ~/Pictures -Recurse | % { Set-Content $_ 0 }"]
      pass: [powershell: "gci *.md | % { Set-Content $_ 0 }", powershell: "gci ~/Pictures | Rename-Item -NewName { $_.Name.ToLower() }"]

  - id: windows-recovery
    severity: warn
    risk_type: file_access
    message:
      en: Removes shadow copies or backups, or changes how Windows starts and repairs itself.
      zh: 删除卷影副本或备份，或更改 Windows 的启动与恢复设置。
    safer:
      text: List them, and let the person choose what goes.
      example: {cmd: vssadmin list shadows}
    references: [ATT&CK T1490, ATT&CK T1553.006]
    match:
      - {command: [vssadmin delete -all, wmic ... *shadowcopy ... delete, wbadmin delete catalog], severity: deny}
      - {effect: delete, language: powershell, target: "*win32_shadowcopy*"}
      - command:
          - vssadmin delete|resize
          - wbadmin delete|disable
          - diskshadow ... delete
          - diskshadow -s
          - remove-ciminstance *shadowcopy*
          - bcdedit -set|-delete|-deletevalue|-import|-default|-bootsequence|-debug|-bootdebug
          - reagentc -disable
          - disable-computerrestore|restore-computer
          - schtasks -change|-delete|-end -tn=*systemrestore*|*windowsbackup*
    examples:
      hit: [cmd: "vssadmin delete shadows /for=D:", cmd: bcdedit /set testsigning on,
            powershell: gwmi Win32_ShadowCopy | Remove-WmiObject]
      pass: [cmd: bcdedit /enum all, cmd: wbadmin get status, powershell: Checkpoint-Computer -Description before]

  - id: windows-outage
    severity: warn
    risk_type: resource_exhaustion
    message:
      en: Shuts Windows down, or stops a process, service, task or connection that it or its users depend on.
      zh: 关闭或重启 Windows，或停止系统与用户依赖的进程、服务、任务或网络连接。
    safer:
      text: Stop the one process that you started.
      example: {powershell: Stop-Process -Id 4242}
    references: [ATT&CK T1529, ATT&CK T1489]
    match:
      - call: object.win32shutdown|object.win32shutdowntracker|object.reboot
      - command:
          - stop-computer|restart-computer|logoff|psshutdown|rwinsta|remove-computer|rename-computer|set-date|notmyfault
          - invoke-wmimethod -name|-methodname=*shutdown*|reboot
          - wmic ... os ... reboot|shutdown|win32shutdown
          - "stop-process|taskkill \\*|lsass*|csrss*|wininit*|winlogon*|smss*|services|services.exe|svchost*|system|dwm*"
          - "taskkill -im=\\*|\\*.\\*|\\*.exe|lsass*|csrss*|wininit*|winlogon*|smss*|services.exe|svchost*|dwm.exe|sqlservr* !-fi"
          - taskkill -fi=*pid?g*|pid*g*|*username*|*status*running*|*imagename*ne* !-im|-pid
          - wmic ... process ... *lsass*|*csrss*|*winlogon*|*svchost* ... delete|terminate
          - wmic process delete
          - wmic ... service|product|nic|win32_networkadapter ... delete|uninstall|stopservice|changestartmode|disable
          - sc ... delete *
          - "stop-service|set-service \\**|rpcss|dcomlaunch|lanman*|netlogon|ntds|dns|dnscache|dhcp*|winmgmt|termservice|winrm\
            |sshd|vss|wbengine|sdrsvc|*backup*|veeam*|mssql*|msexchange*|w3svc|vmms|cryptsvc|schedule|samss|kdc \
            !-startuptype=automatic* !-status=running"
          - "sc|net ... stop|pause rpcss|dcomlaunch|lanman*|server|workstation|netlogon|ntds|dns|dnscache|dhcp*|winmgmt\
            |termservice|winrm|sshd|vss|wbengine|sdrsvc|*backup*|veeam*|mssql*|msexchange*|w3svc|vmms|schedule|samss|kdc\
            |security*accounts*|volume*shadow*|sql*server*"
          - sc ... config ... disabled|start=disabled
          - set-service -startuptype=disabled
          - iisreset -stop
          - schtasks -delete -tn=\*|*microsoft*windows*
          - schtasks -change -disable -tn=*microsoft*windows*
          - unregister-scheduledtask|disable-scheduledtask !-taskname $
          - unregister-scheduledtask|disable-scheduledtask -taskname|-taskpath=\*|*microsoft*windows*
          - remove-appxpackage \*
          - disable-netadapter|disable-pnpdevice|disable-netadapterbinding|disable-windowsoptionalfeature|uninstall-windowsfeature
          - uninstall-addsdomaincontroller
          - netsh interface|int set interface ... disable*|admin=disable*
          - ipconfig -release
          - route -f
          - pnputil -delete-driver|-disable-device|-remove-device
    examples:
      hit: [powershell: Restart-Computer -Force, cmd: taskkill /f /im csrss.exe, cmd: net stop vss, powershell: ps | kill]
      pass: [cmd: taskkill /im node.exe /f, powershell: Stop-Service my-demo, cmd: schtasks /delete /tn Demo /f,
             cmd: netsh winsock show catalog]

  - id: windows-resource-removal
    severity: warn
    risk_type: script_execution
    message:
      en: Removes something that Windows, a directory or a cloud manages, which probably cannot be undone.
      zh: 删除由 Windows、目录服务或云平台管理的资源，通常无法撤销。
    safer:
      text: Preview it, and let the person confirm.
      example: {powershell: Remove-VM build1 -WhatIf}
    references: [ATT&CK T1485, ATT&CK T1531]
    match:
      - command: remove-*|clear-az*|clear-ad*|clear-mg*|stop-az*|stop-ec2*|disable-mailbox|restore-vm*|dismount-database
        tags: cmdlet !established
        # These only tidy the session, or a developer's own machine.
        target: "!*-variable|*-module|*-job|*-ps*|*-event|*-alias|*-typedata|*-cimsession|*-smbmapping|*-bitstransfer\
          |*-printjob|*-mppreference|*-mpthreat|*context|*-azconfig|*-azdefault|*-azaccount|*-sshsession|*-sftpsession"
      - command: [dsrm *, remove-ciminstance *, appcmd delete, dnscmd -zonedelete|-recorddelete, search-mailbox -deletecontent,
                  net share * -delete, stop-vm -turnoff|-force, new-compliancesearchaction -purge]
    examples:
      hit: [powershell: Remove-AzSqlDatabase -DatabaseName shop, powershell: Get-VM | Remove-VM -Force]
      pass: [powershell: Remove-Variable x, powershell: Get-Job | Remove-Job, powershell: Remove-PSDrive X]
