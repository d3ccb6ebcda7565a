# The commands of cmd, and the programs that come with Windows. `/s` is the option `-s`.
programs:
  - names: [powershell, pwsh, pwsh-preview, powershell_ise]
    distinct: true
    syntax: raw
    tags: unmistakable
    reader: windows.powershell
  - {names: [cmd], syntax: raw, reader: windows.cmd}
  - names: [wsl]
    values: -d -u --distribution --user --cd --shell-type
    flags: -e --exec
    options_end: 0
    inert: -l|--list|--install|--export|--import|--set-default|-s|--set-version|--terminate|-t|--mount|--unmount|--manage
    reader: windows.wsl
  - {names: [forfiles], syntax: windows, values: -p -m -c -d, reader: windows.forfiles}
  - {names: [psexec, psexec64, paexec, winrs], syntax: raw, reader: windows.remote_shell}
  - {names: [runas], syntax: windows, does: {effect: eval, language: cmd, target: last, tags: elevated}}
  - {names: [plink], values: -pw -l -P -i -R -D -L, flags: -ssh -batch, options_end: 1, reader: network.ssh}
  - {names: [conhost], flags: --headless, options_end: 0, does: {effect: run, target: operands}}

  # cmd's own. In PowerShell they are meant when a `/switch` follows.
  - {names: [del, erase], language: cmd, syntax: windows, output: none, reader: cmdlets.remove}
  - names: [rd, rmdir]
    language: cmd
    syntax: windows
    output: none
    does: {effect: delete, target: operands, when: -s, tags: recursive}
  - {names: [copy], language: cmd, syntax: windows, reader: cmdlets.copy}
  - {names: [move], language: cmd, syntax: windows, tags: moves, reader: cmdlets.copy}
  - {names: [ren, rename], language: cmd, syntax: windows, tags: moves renames, reader: cmdlets.copy}
  - {names: [dir], language: cmd, syntax: windows, reader: cmdlets.listing}
  - names: [type, more]
    language: cmd
    syntax: windows
    output: same
    does: [{effect: read, target: operands, when: "!+*"}, {effect: read, target: operands, when: "* *"}]  # `+2` skips lines.
  - names: [cd, chdir, pushd]
    language: cmd
    syntax: windows
    tags: builtin
    output: none
    does: {effect: enter, target: "1"}
  - {names: [md, mkdir], language: cmd, syntax: windows, output: none, reader: files.make_folder}
  - {names: [mklink], language: cmd, syntax: windows, does: {effect: link, source: "2", target: "1"}}
  - {names: [print], language: cmd, syntax: windows, does: {effect: copy, source: operands, target: -d, default: =prn}}
  - {names: [start], language: cmd, syntax: raw, reader: windows.start}
  - {names: [find], language: cmd, syntax: windows, reader: cmdlets.search}
  - names: [timeout, title, cls, color, pause, setlocal, endlocal, popd, ver, vol, assoc, ftype, at]
    language: cmd
    syntax: windows
    distinct: true

  - {names: [findstr], syntax: windows, reader: cmdlets.search}
  - {names: [xcopy], syntax: windows, inert: -l, reader: cmdlets.copy}
  - {names: [robocopy], syntax: windows, inert: -l, final: -xd -xf, reader: cmdlets.copy}
  - {names: [esentutl], syntax: windows, values: -d, does: {effect: copy, source: "1", target: -d, when: -y}}
  - names: [sdelete, sdelete64]
    syntax: windows
    values: -p
    does: {effect: delete, target: operands, tags: shredded, tags_if: {recursive: -s|-r}}
  - {names: [icacls, cacls, xcacls], syntax: windows, reader: cmdlets.permissions}
  - names: [takeown]
    syntax: windows
    values: -f -d
    does: {effect: permit, target: -f, tags: owner, tags_if: {recursive: -r}}
  - {names: [diskpart], syntax: windows, values: -s, reader: windows.diskpart}
  - {names: [certutil], syntax: windows, values: -p, reader: cmdlets.certutil}
  - {names: [bitsadmin], syntax: windows, values: -priority, reader: cmdlets.transfer}
  - {names: [notepad], syntax: windows, does: {effect: read, target: operands, tags: guessed}}

  - {names: [reg], syntax: windows, values: -v -d -t -s}
  - {names: [reg add, reg delete], reader: cmdlets.registry_value}
  - {names: [reg query], values: -f, flags: -s -d, reader: cmdlets.registry_read}
  - {names: [reg save, reg export], does: [{effect: read, target: "1"}, {effect: write, target: "2"}]}
  - {names: [reg restore, reg load, reg copy], does: {effect: write, target: "1"}}
  - names: [setx]
    syntax: windows
    does:
      - {effect: assign, target: "1", source: "2"}
      - {effect: write, target: =hklm:/System/Environment, source: "2", when: -m, tags: edit}

  - names: [mshta, rundll32, regsvr32, msiexec, wscript, cscript, regasm, regsvcs, installutil, cmstp, odbcconf, hh,
            control, msxsl, ieexec, presentationhost, msdt, bginfo]
    distinct: true
    syntax: windows
    reader: windows.loader
  - {names: [wmic], syntax: windows, reader: windows.wmic}
  - {names: [net, net1], syntax: windows}
  - {names: [schtasks], syntax: windows, values: -tn -tr -sc -s -u -p -ru -rp -xml -fo}
  - {names: [taskkill, tskill, pskill], syntax: windows, values: -im -pid -fi -s}
  # Known, so that a `delete` or `reset` among their words is judged by the Windows rules alone.
  - names: [sc, netsh, vssadmin, wbadmin, bcdedit, reagentc, wevtutil, auditpol, fsutil, cipher, manage-bde, mountvol,
            format, attrib, cmdkey, vaultcmd, ntdsutil, fltmc, mpcmdrun, logman, dism, sfc, chkdsk, ipconfig, powercfg,
            gpupdate, secedit, nltest, klist, w32tm, winrm, pnputil, regedit, appcmd,
            iisreset, dnscmd, dsadd, dsmod, dsrm, netdom, setspn, subst, where, diskshadow, pktmon, mavinject, wusa]
    distinct: true
    syntax: windows
  # They describe the machine to whoever their output is sent to.
  - {names: [systeminfo, tasklist, gpresult, driverquery], distinct: true, syntax: windows, does: {effect: label, label: private}}
  - {names: [finger], does: {effect: fetch, target: operands}}
  - names: [wuauclt, verclsid, tttracer, sqldumper, ldifde, csvde, dsquery, scriptrunner]
    distinct: true
    syntax: windows
  - {names: [extrac32, replace, diantz], distinct: true, syntax: windows, does: {effect: copy, source: "1", target: "2"}}
