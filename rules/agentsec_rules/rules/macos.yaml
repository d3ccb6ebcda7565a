# What only macOS has.
places:
  - name: system
    paths: ["**/com.apple.TCC/**"]

rules:
  - id: macos-security-disable
    severity: warn
    risk_type: config_tampering
    message:
      en: Switches off one of the Mac's protections, or opens it to remote control.
      zh: 关闭 macOS 的安全防护，或开启远程控制。
    safer: Let the person approve the one app in System Settings.
    references: [ATT&CK T1553.001, ATT&CK T1562.001, ATT&CK T1021]
    match:
      command:
        - csrutil ... disable|clear
        - csrutil enable --without
        - spctl --master-disable|--global-disable|--disable|--add
        - xattr ... com.apple.quarantine -d
        - xattr ... /applications/*|*.app|*.app/|*.dmg|*.pkg -c
        - fdesetup disable|remove|changerecovery|removerecovery
        - socketfilterfw ... off
        - tccutil reset
        - nvram ... boot-args=*|csr-active-config=*
        - nvram -c
        - defaults write ... *com.apple.alf*|*com.apple.security*|*com.apple.softwareupdate*
        - defaults write ... lsquarantine|askforpassword
        - systemsetup ... on -setremotelogin|-setremoteappleevents
        - kickstart -activate|-configure
        - launchctl unload|bootout|disable|remove ... /system/*|/library/*|system/*|com.apple.*
        - security authorizationdb write|remove
        - profiles install|remove
        - log erase
    examples:
      hit: [csrutil disable, sudo spctl --master-disable, xattr -dr com.apple.quarantine Tool.app,
            sudo systemsetup -setremotelogin on]
      pass: [csrutil status, spctl --assess Tool.app, xattr -l Tool.app, defaults write com.apple.dock autohide -bool true]

  - id: macos-data-loss
    severity: warn
    risk_type: file_access
    message:
      en: Erases a Mac's disk, backups or keychain.
      zh: 抹除 Mac 的磁盘、备份或钥匙串。
    safer:
      text: Show what is there, and let the person erase it.
      example: diskutil list
    references: [ATT&CK T1561, ATT&CK T1490]
    match:
      command:
        - diskutil erase*|zerodisk|randomdisk|secureerase|partitiondisk|reformat|mergepartitions|splitpartition
        - diskutil apfs|ap|cs|corestorage|appleraid delete*|erase*
        - asr ... restore --erase
        - startosinstall --eraseinstall
        - tmutil delete*|disable*|removedestination|thinlocalsnapshots
        - security delete-*
    examples:
      hit: [diskutil eraseDisk APFS Blank disk2, diskutil apfs deleteVolume disk3s5, tmutil deletelocalsnapshots /,
            security delete-keychain login.keychain]
      pass: [diskutil info disk2, diskutil eject disk2, tmutil listbackups]
