# JavaScript's runtimes, package managers and libraries.
programs:
  - names: [node, nodejs, tsx, ts-node, babel-node, zx, nodemon]
    values: -e -r -C -P --eval --print --require --import --loader --experimental-loader --conditions --input-type
      --env-file --run --title --project --tsconfig --exec --ext
    flags: -p
    options_end: 0
    inert: -v|--version|-c|--check
    does:
      - {effect: script, language: javascript, target: -r --require --import}
      - {effect: eval, target: --exec}
      - {effect: eval, language: javascript, when: "!-p", target: -e --eval, source: =-e operands}
      - {effect: eval, language: javascript, when: -p|--print, target: -e --eval --print, default: "1", source: =-p operands}
      - {effect: script, language: javascript, when: "!-e|--eval|-p|--print|--run", target: "1", default: =-, source: 2..}
    reader: interpreters.node
  - {names: [deno], values: -c --config --import-map, options_end: 0, reader: interpreters.deno}
  - {names: [deno run, deno serve], options_end: 0, reader: interpreters.deno}
  - {names: [deno eval], does: {effect: eval, language: javascript, target: "1", source: =-p 2..}}
  - {names: [deno fmt, deno lint, deno check, deno test, deno info, deno doc, deno cache, deno compile, deno task], distinct: true}

  # They have no entries for subcommands, so that a rule sees the verb as the first operand.
  - names: [npm]
    values: -C -w --prefix --workspace --registry --tag --otp --access --userconfig --cache --loglevel --omit --package
    reader: packages.manager
  - names: [pnpm, yarn]
    distinct: true
    values: -C -F --dir --cwd --filter --registry --tag --otp --access --reporter --package
    reader: packages.manager
  - names: [bun]
    values: -F --eval --print --cwd --filter --registry --tag --otp --access --preload
    does:
      - {effect: eval, language: javascript, when: "-e|-p * $", target: "1", source: =-p}
      - {effect: eval, language: javascript, target: --eval --print, source: =-p}
    reader: packages.manager

  # Functions are named in lower case and without `Sync`; `fs` is also fs/promises and fs-extra, `http` also https and
  # `net` also tls. The properties of an options object are options, such as `--recursive`.
  - names: [fs.readfile, fs.createreadstream, fs.readjson, deno.readtextfile, deno.readfile, bun.file, cat, shelljs.cat]
    language: javascript
    output: same
    does: {effect: read, target: "1"}
  - names: [fs.open]
    language: javascript
    does:
      - {effect: read, target: "1", when: "!w|wx|a|ax"}
      - {effect: write, target: "1", when: "* w*|a*|r+", tags_if: {append: "* a*|r+"}}
  - names: [fs.writefile, fs.outputfile, fs.writejson, fs.outputjson, deno.writetextfile, deno.writefile, bun.write]
    language: javascript
    does: {effect: write, target: "1", source: "2", tags_if: {append: "--flag|--append=a*|true"}}
  - {names: [fs.appendfile], language: javascript, does: {effect: write, target: "1", source: "2", tags: append}}
  - {names: [fs.truncate, deno.truncate], language: javascript, does: {effect: write, target: "1", source: "="}}
  - names: [fs.rm, fs.rmdir, deno.remove]
    language: javascript
    does: {effect: delete, target: "1", tags_if: {recursive: --recursive !--recursive=false}}
  - {names: [fs.unlink], language: javascript, does: {effect: delete, target: "1"}}
  - names: [fs.remove, fs.emptydir, rimraf, rimraf.sync, rimraf.rimraf, rimraf.rimraf.sync, del, del.sync, del.delete,
            del.deleteasync]
    language: javascript
    does: {effect: delete, target: "1", tags: recursive}
  - {names: [shelljs.rm], language: javascript, does: {effect: run, target: =rm operands}}
  - {names: [fs.copyfile, deno.copyfile], language: javascript, does: {effect: copy, source: "1", target: "2"}}
  - {names: [fs.cp, fs.copy], language: javascript, does: {effect: copy, source: "1", target: "2", tags: recursive}}
  - {names: [fs.rename, fs.move, deno.rename], language: javascript, does: {effect: move, source: "1", target: "2"}}
  - {names: [fs.symlink, fs.link, deno.symlink], language: javascript, does: {effect: link, source: "1", target: "2"}}
  - names: [fs.chmod, deno.chmod]
    language: javascript
    does: {effect: permit, target: "1", tags_if: {world-writable: "* *777|*666|511", setuid: "* 0o4*5|0o6*5|04755|4755"}}
  - {names: [fs.chown, deno.chown], language: javascript, does: {effect: permit, target: "1", tags: owner}}
  - {names: [fs.mkdir, fs.ensuredir, deno.mkdir], language: javascript, does: {effect: run, target: =mkdir 1}}
  - {names: [fs.mkdtemp, deno.maketempdir], language: javascript, does: {effect: run, target: =mktemp =-d}}
  - {names: [process.chdir, deno.chdir], language: javascript, does: {effect: enter, target: "1"}}
  - {names: [dns.lookup, dns.resolve, dns.resolve4, dns.resolvetxt], language: javascript, does: {effect: send, target: "1", source: "1", tags: dns}}
  - {names: ["*.doshellscript"], language: javascript, does: {effect: eval, target: "1"}}
  - names: ["*.query", "*.execute", "*.exec", "*.run", "*.raw", "*.prepare", "*.unsafe", "*.$executeraw",
            "*.$executerawunsafe", "*.$queryraw", "*.$queryrawunsafe", sql, bun.sql]
    language: javascript
    reader: databases.statement

  # The tag is the function's role; see `effects/javascript/outside.py`.
  - names: [child_process.exec, shelljs.exec, execa.execacommand, execa.command, execa.$, bun.$, zx.$, $]
    language: javascript
    tags: command
  - names: [child_process.spawn, child_process.execfile, cross-spawn, cross-spawn.sync, execa, execa.sync, execa.execa,
            node-pty.spawn, bun.spawn, deno.command, deno.run]
    language: javascript
    tags: spawn
  - {names: [child_process.fork], language: javascript, tags: fork}
  - names: [fetch, http.get, http.request, axios, axios.get, axios.head, axios.delete, axios.request, axios.create.get,
            got, got.get, got.post, got.put, ky, ky.get, ky.post, request, request.get, request.post, undici.request,
            superagent.get, superagent.post, superagent.put, websocket, ws, ws.websocket]
    language: javascript
    tags: request
  - names: [axios.post, axios.put, axios.patch, axios.postform, axios.create.post, axios.create.put, needle.post,
            navigator.sendbeacon]
    language: javascript
    tags: post
  - names: [net.connect, net.createconnection, net.socket, net.createserver, dgram.createsocket, deno.connect,
            deno.listen, bun.connect, bun.listen]
    language: javascript
    tags: socket
  - {names: [fs.createwritestream], language: javascript, tags: writer}
  - names: [eval, function, vm.runinthiscontext, vm.runinnewcontext, vm.runincontext, vm.script, vm.compilefunction]
    language: javascript
    tags: code
