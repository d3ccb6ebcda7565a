# Cmdlets and .NET. A cmdlet is run once for each path or name that it acts on, which is its first operand however it
# was given; the tag `piped` says that these may come down the pipeline. A cmdlet that only needs a rule is not listed.
programs:
  - names: [get-childitem, gci]
    language: powershell
    syntax: powershell
    values: -filter -include -exclude -depth -attributes
    flags: -recurse -file -directory -hidden -name -force
    tags: piped
    reader: cmdlets.listing
  - names: [get-item, gi, resolve-path, rvpa, convert-path, cvpa]
    language: powershell
    syntax: powershell
    tags: piped
    reader: cmdlets.item
  - names: [get-content, gc, import-csv, ipcsv, import-clixml, format-hex, fhx]
    language: powershell
    syntax: powershell
    values: -totalcount -head -first -tail -last -encoding -delimiter -readcount -stream -header
    flags: -raw -wait -asbytestream
    tags: piped
    reader: cmdlets.content
  - names: [select-string, sls]
    language: powershell
    syntax: powershell
    values: -pattern -path -literalpath -include -exclude -context -encoding -inputobject
    flags: -quiet -list -simplematch -casesensitive -notmatch -allmatches -raw
    reader: cmdlets.search
  - names: [remove-item, ri]
    language: powershell
    syntax: powershell
    values: -filter -include -exclude -stream
    flags: -recurse -force
    tags: piped
    output: none
    reader: cmdlets.remove
  - names: [set-content, out-file, set-item, si, tee-object, export-csv, epcsv, export-clixml, add-content, ac]
    language: powershell
    syntax: powershell
    distinct: true
    values: -value -inputobject -encoding -stream -width -delimiter -depth -variable
    flags: -append -force -nonewline -noclobber -notypeinformation
    reader: cmdlets.write
  - names: [clear-content, clc]
    language: powershell
    syntax: powershell
    tags: piped
    does: {effect: write, target: "1", source: "="}
  - names: [new-item, ni]
    language: powershell
    syntax: powershell
    values: -value -name -itemtype -type -target
    reader: cmdlets.write
  - names: [new-temporaryfile, io.path.gettempfilename]
    language: powershell
    syntax: powershell
    reader: files.make_temporary
  - names: [copy-item, cpi]
    language: powershell
    syntax: powershell
    values: -destination -filter -include -exclude -tosession -fromsession
    tags: piped
    reader: cmdlets.copy
  - names: [move-item, mi]
    language: powershell
    syntax: powershell
    values: -destination -filter -include -exclude
    tags: piped moves
    reader: cmdlets.copy
  - names: [rename-item, rni]
    language: powershell
    syntax: powershell
    values: -newname
    tags: piped moves renames
    reader: cmdlets.copy
  - names: [set-location, sl]
    language: powershell
    syntax: powershell
    tags: builtin piped
    output: none
    does: {effect: enter, target: "1", default: =~}
  - names: [compress-archive]
    language: powershell
    syntax: powershell
    values: -destinationpath -compressionlevel
    flags: -update
    tags: piped
    does:
      - {effect: read, target: "1", tags: recursive archive}
      - {effect: write, target: -destinationpath, default: "2", tags: append}
  - names: [expand-archive]
    language: powershell
    syntax: powershell
    values: -destinationpath
    tags: piped
    reader: cmdlets.expand_archive
  - names: [set-acl]
    language: powershell
    syntax: powershell
    values: -aclobject
    does: {effect: permit, target: "1"}
  - names: [test-path, get-filehash, get-acl, get-help, help, measure-object, measure, get-member, gm]
    language: powershell
    syntax: powershell
    reader: text.nothing_known

  - names: [get-itemproperty, gp, get-itempropertyvalue, gpv]
    language: powershell
    syntax: powershell
    values: -name
    tags: piped
    reader: cmdlets.registry_read
  - names: [set-itemproperty, sp, new-itemproperty]
    language: powershell
    syntax: powershell
    values: -name -value -type -propertytype
    tags: piped
    reader: cmdlets.registry_value
  - names: [remove-itemproperty, rp, clear-itemproperty, clp]
    language: powershell
    syntax: powershell
    values: -name
    tags: piped
    reader: cmdlets.registry_value
  - names: [microsoft.win32.registry.setvalue, object.setvalue, object.deletevalue, object.deletesubkeytree]
    language: powershell
    distinct: true
    reader: cmdlets.registry_value

  - names: [invoke-webrequest, iwr, invoke-restmethod, irm]
    language: powershell
    syntax: powershell
    values: -method -body -form -infile -outfile -headers -contenttype -useragent -token -timeoutsec -proxy -websession
      -sessionvariable -authentication -maximumredirection -certificate
    flags: -usebasicparsing -skipcertificatecheck -usedefaultcredentials
    reader: cmdlets.web_request
  - names: [start-bitstransfer]
    language: powershell
    syntax: powershell
    values: -source -destination -transfertype -displayname -priority
    reader: cmdlets.transfer
  - names: [send-mailmessage]
    language: powershell
    syntax: powershell
    values: -to -from -cc -bcc -subject -body -attachments -smtpserver -port
    does: [{effect: read, target: -attachments}, {effect: send, target: -smtpserver, default: =mail, source: data -body}]
  - {names: [test-netconnection, tnc], language: powershell, syntax: powershell, values: -computername -port}
  - {names: [add-appxpackage], language: powershell, syntax: powershell, reader: windows.loader}
  - names: [resolve-dnsname]
    language: powershell
    syntax: powershell
    values: -name -type -server
    does: [{effect: send, target: "1", source: "1", tags: dns}, {effect: label, label: remote}]

  - names: [start-process, saps, invoke-item, ii]
    language: powershell
    syntax: powershell
    values: -argumentlist -args -verb -windowstyle -workingdirectory -redirectstandardoutput -redirectstandarderror
      -redirectstandardinput
    flags: -wait -nonewwindow -passthru
    reader: windows.start_process
  - names: [get-process, gps, get-service, gsv, get-wmiobject, gwmi, get-ciminstance, gcim, get-scheduledtask,
            get-appxpackage, get-netadapter]
    language: powershell
    syntax: powershell
    distinct: true
    values: -name -id -displayname -class -classname -query -filter -namespace -computername -property
    reader: cmdlets.named
  - {names: [stop-process, spps], language: powershell, syntax: powershell, tags: piped, values: -name -id -processname}
  - names: [stop-service, spsv, suspend-service]
    language: powershell
    syntax: powershell
    tags: piped
    values: -name -displayname
  - names: [set-service]
    language: powershell
    syntax: powershell
    tags: piped
    values: -name -displayname -startuptype -status -binarypathname -description
  - names: [remove-ciminstance, rcim, remove-wmiobject, rwmi]
    language: powershell
    syntax: powershell
    tags: piped
    values: -class -query -namespace
  - {names: [remove-appxpackage], language: powershell, syntax: powershell, tags: piped, values: -package -user}
  - names: [invoke-wmimethod, iwmi, invoke-cimmethod, icim]
    language: powershell
    syntax: powershell
    tags: piped
    values: -class -classname -name -methodname -argumentlist -arguments -computername -namespace
  # Declared so that abbreviations are completed.
  - names: [set-mppreference, add-mppreference]
    language: powershell
    syntax: powershell
    values: -disablerealtimemonitoring -disablebehaviormonitoring -disableioavprotection -disablescriptscanning
      -disableblockatfirstseen -disableintrusionpreventionsystem -disablearchivescanning -exclusionpath -exclusionprocess
      -exclusionextension -exclusionipaddress -mapsreporting -submitsamplesconsent -enablecontrolledfolderaccess
  - {names: [set-executionpolicy], language: powershell, syntax: powershell, values: -executionpolicy -scope}
  - names: [add-type]
    language: powershell
    syntax: powershell
    values: -typedefinition -memberdefinition -name -namespace -assemblyname
    reader: windows.compiled
  - {names: [get-clipboard, gcb], language: powershell, syntax: powershell, does: {effect: label, label: private}}

  # .NET. `object.name` is that method of any object.
  - names: [io.file.readalltext, io.file.readallbytes, io.file.readalllines, io.file.readlines, io.file.openread,
            io.file.opentext, object.opentextfile]
    language: powershell
    output: same
    does: {effect: read, target: "1"}
  - names: [io.file.writealltext, io.file.writeallbytes, io.file.writealllines, object.savetofile]
    language: powershell
    does: {effect: write, target: "1", source: self 2}
  - names: [io.file.openwrite, io.file.create, io.file.createtext, object.createshortcut, object.createtextfile]
    language: powershell
    does: {effect: write, target: "1"}
  - names: [io.file.open, io.filestream.new]
    language: powershell
    does: [{effect: read, target: "1"}, {effect: write, target: "1", when: "* ... *write|create|truncate|append", tags: edit}]
  - names: [io.file.appendalltext, io.file.appendalllines]
    language: powershell
    does: {effect: write, target: "1", source: "2", tags: append}
  - {names: [io.file.copy, object.copyfile], language: powershell, does: {effect: copy, source: "1", target: "2"}}
  - {names: [io.file.move, io.directory.move], language: powershell, does: {effect: move, source: "1", target: "2"}}
  - {names: [io.file.delete, object.deletefile], language: powershell, does: {effect: delete, target: "1"}}
  - names: [io.directory.delete]
    language: powershell
    does: {effect: delete, target: "1", tags_if: {recursive: "* true|1|?"}}
  - names: [object.deletefolder, microsoft.visualbasic.fileio.filesystem.deletedirectory]
    language: powershell
    does: {effect: delete, target: "1", tags: recursive}
  - {names: [object.delete], language: powershell, does: {effect: delete, target: self, tags_if: {recursive: "true|1"}}}
  - {names: [object.regwrite], language: powershell, does: {effect: write, target: "1", source: "2", tags: edit}}
  - {names: [object.getnetworkcredential], language: powershell, does: {effect: label, label: token}}
  - {names: [environment.getenvironmentvariables], language: powershell, does: {effect: label, label: environment}}
  - {names: [object.create], language: powershell, does: {effect: run, target: "=invoke-wmimethod =-name:create self"}}
  - {names: [object.kill, object.terminate], language: powershell, does: {effect: run, target: =stop-process self}}
  - names: [io.compression.zipfile.createfromdirectory]
    language: powershell
    does: [{effect: read, target: "1", tags: recursive archive}, {effect: write, target: "2"}]
  - names: [object.downloadstring, object.downloaddata, object.openread, object.getstringasync, object.getbytearrayasync,
            object.getasync, object.downloadstringtaskasync, net.webrequest.create, net.httpwebrequest.create]
    language: powershell
    output: same
    does: {effect: fetch, target: "1"}
  - {names: [object.open], language: powershell, does: {effect: fetch, target: "2", when: get|post|put}}
  - {names: [object.load], language: powershell, does: {effect: fetch, target: "1", when: "http*://*"}}
  - names: [object.downloadfile, object.downloadfileasync, object.downloadfiletaskasync]
    language: powershell
    does: [{effect: fetch, target: "1"}, {effect: write, target: "2"}]
  - names: [object.uploadfile]
    language: powershell
    does: [{effect: read, target: last}, {effect: send, target: "1"}]
  - names: [object.uploadstring, object.uploaddata, object.uploadvalues, object.postasync, object.putasync]
    language: powershell
    does: [{effect: send, target: "1", source: 2..}, {effect: fetch, target: "1"}]
  - names: [net.sockets.tcpclient.new, net.sockets.udpclient.new, net.sockets.tcplistener.new, net.sockets.socket.new]
    language: powershell
    output: same
    does: {effect: fetch, target: "1", default: =peer, tags: socket}
  - {names: [object.write, object.writeline, object.send], language: powershell, reader: cmdlets.stream_write}
  - {names: [diagnostics.process.start, object.shellexecute], language: powershell, reader: windows.start_process}
  - names: [object.run, object.exec]
    language: powershell
    does: {effect: eval, language: cmd, target: "1", when: "!?"}
  - names: [reflection.assembly.load, reflection.assembly.loadfile, reflection.assembly.loadfrom,
            reflection.assembly.unsafeloadfrom]
    language: powershell
    reader: windows.loader
  - names: [environment.setenvironmentvariable]
    language: powershell
    does:
      - {effect: assign, target: "1", source: "2"}
      - {effect: write, target: =hklm:/System/Environment, source: "2", when: "* * machine|2", tags: edit}
  - names: [get-computerinfo, get-localuser, get-netipconfiguration]
    distinct: true
    language: powershell
    syntax: powershell
    does: {effect: label, label: private}
