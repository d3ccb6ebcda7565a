# Perl, Ruby, PHP, Lua, awk and AppleScript.
programs:
  - names: [perl]
    values: -e -E -I
    attached: -i -M -m -F -x -C -V
    options_end: 0
    inert: -v|-V
    reader: interpreters.line_filter
  - names: [ruby, jruby, irb]
    values: -e -E -I -r -C
    attached: -i -F -W -x
    options_end: 0
    inert: -c
    reader: interpreters.line_filter
  - names: [php]
    values: -r -f -d -c -B -R -F -E -S -t -z
    options_end: 0
    inert: -l|-v|-i|-m|--ini
    does:
      - {effect: read, when: -S, target: -t, default: =., tags: recursive archive}
      - {effect: eval, language: php, target: -r -B -R -E, source: =-e operands}
      - {effect: script, language: php, target: -f -F, source: operands}
      - {effect: script, language: php, when: "!-r|-B|-R|-E|-f|-F|-S", target: "1", default: =-, source: 2..}
  - names: [lua, luajit]
    values: -e -l
    options_end: 0
    does:
      - {effect: eval, language: lua, target: -e, source: =-e}
      - {effect: script, language: lua, when: -e, target: "1", source: 2..}
      - {effect: script, language: lua, when: "!-e|-v", target: "1", default: =-, source: 2..}
  - names: [awk, gawk, mawk, nawk]
    tags: side-runner
    values: -F -v -f -e -i -l -E -W --field-separator --assign --file --source --include --load
    options_end: 0
    reader: interpreters.awk
  - names: [osascript]
    values: -e -l -s
    options_end: 0
    does:
      - {effect: eval, language: applescript, when: "!-l=javascript", target: -e, source: =-e operands}
      - {effect: eval, language: javascript, when: -l=javascript, target: -e, source: =-p operands}
      - {effect: script, language: applescript, when: "!-e !-l=javascript !*.scpt", target: "1", default: =-, source: 2..}
      - {effect: script, language: javascript, when: "!-e -l=javascript", target: "1", default: =-, source: 2..}

  # Functions are named in lower case, with `.` for `::` and `->`, and `_` for a space. Arguments given by key are
  # gathered under `--options`.
  - {names: [unlink], language: perl, does: {effect: delete, target: operands}}
  - names: [unlink, os.remove, file.delete, file.unlink, fileutils.rm, fileutils.rm_f, fileutils.remove,
            fileutils.remove_file, fileutils.safe_unlink, rm_f]
    language: ruby php lua
    does: {effect: delete, target: operands}
  - names: [rmtree, remove_tree, rm_rf, rm_r, file.path.rmtree, file.path.remove_tree, fileutils.rm_rf, fileutils.rm_r,
            fileutils.rmtree, fileutils.remove_dir, fileutils.remove_entry, fileutils.remove_entry_secure,
            file.deletedirectory]
    language: perl ruby php
    does: {effect: delete, target: operands, tags: recursive}
  - {names: ["*.rmtree", "*.remove_tree"], language: perl ruby, does: {effect: delete, target: self, tags: recursive}}
  - {names: [delete], language: applescript, does: {effect: delete, target: "1", tags: recursive move}}
  - names: [file.write, file.binwrite, io.write, io.binwrite, write_file, write_text, file_put_contents]
    language: perl ruby php
    does: {effect: write, target: "1", source: "2"}
  - {names: [append_file], language: perl, does: {effect: write, target: "1", source: "2", tags: append}}
  - {names: [truncate, file.truncate], language: perl ruby, does: {effect: write, target: "1", source: "="}}
  - names: [copy, file.copy.copy, fileutils.cp, fileutils.copy, fileutils.cp_r, fileutils.install]
    language: perl ruby php
    does: {effect: copy, source: "1", target: "2"}
  - names: [rename, move, file.copy.move, file.rename, fileutils.mv, fileutils.move, os.rename]
    language: perl ruby php lua
    does: {effect: move, source: "1", target: "2"}
  - names: [symlink, file.symlink, fileutils.ln_s, fileutils.ln_sf]
    language: perl ruby php
    does: {effect: link, source: "1", target: "2"}
  - {names: [chmod, file.chmod, fileutils.chmod], language: perl ruby, does: {effect: run, target: =chmod operands}}
  - {names: [fileutils.chmod_r], language: ruby, does: {effect: run, target: =chmod =-R operands}}
  - {names: [chmod], language: php, does: {effect: run, target: =chmod 2 1}}
  - {names: [chdir, dir.chdir, fileutils.cd], language: perl ruby php, does: {effect: enter, target: "1"}}
  - names: [get, lwp.simple.get, "*.get", net.http.get_response, curl_init]
    language: perl ruby php
    does: {effect: fetch, target: "1", when: "*://*"}
  - names: [getstore, mirror, lwp.simple.getstore, "*.mirror"]
    language: perl
    does: [{effect: fetch, target: "1"}, {effect: write, target: "2"}]
  - names: ["*.post", "*.put", "*.post_form", socket.http.request, ssl.https.request]
    language: perl ruby lua
    does: [{effect: send, target: "1", source: 2..}, {effect: send, target: "1", source: --options, tags: header}, {effect: fetch, target: "1"}]
  - {names: [curl_setopt], language: php, does: {effect: send, target: "1", source: "3", tags: header}}
  - names: ["*.query", "*.exec", "*.execute", "*.do", "*.prepare", mysqli_query, pg_query]
    language: perl ruby php lua
    reader: databases.statement
  - {names: [administrator_privileges, hidden_answer, make_login_item, make_new_login_item, empty_trash, empty_the_trash], language: applescript, distinct: true}

  # The tag is the function's role; see `effects/scripting/functions.py`.
  - {names: [system, exec, spawn, process.spawn, process.exec, pty.spawn], language: perl ruby, tags: command}
  - {names: [system, passthru, os.execute, do_shell_script, do_script], language: php lua awk applescript, tags: command-line}
  - {names: [write_text], language: applescript, tags: command-line}
  - names: [readpipe, open3.capture2, open3.capture2e, open3.capture3, open3.popen2, open3.popen2e, open3.popen3,
            pcntl_exec]
    language: perl ruby php
    tags: captured
  - {names: [exec, shell_exec, popen, proc_open], language: php, tags: command-line}
  - {names: [io.popen], language: ruby lua, tags: command-line}
  - {names: [open], language: perl, tags: open-handle}
  - {names: [open, file.open, file.new, uri.open, fopen, io.open], language: ruby php lua, tags: open}
  - names: [file.read, file.readlines, file.binread, file.foreach, io.readlines, io.binread, io.foreach, io.lines,
            read_file, read_text, file_get_contents, file, "*.slurp"]
    language: perl ruby php lua
    tags: slurp
  - {names: [io.read], language: ruby, tags: slurp}
  - {names: [readfile, highlight_file], language: php, tags: slurp}
  - names: [socket, io.socket.inet, io.socket.inet.new, io.socket.ip.new, io.socket.ssl.new]
    language: perl
    tags: socket
  - names: [tcpsocket.new, tcpsocket.open, tcpserver.new, tcpserver.open, udpsocket.new, socket.new, socket.tcp,
            socket.connect, socket.bind, fsockopen, pfsockopen, stream_socket_client, stream_socket_server, socket_create]
    language: ruby php lua
    tags: socket
  - names: [print, printf, puts, p, pp, say, echo, print_r, var_dump, fwrite, fputs, syswrite, send, socket_write,
            "*.print", "*.puts", "*.write", "*.send"]
    language: perl ruby php lua
    tags: print
  - {names: [gets, readlines, readline], language: ruby, tags: input}
  - {names: [io.read], language: lua, tags: input}
  - {names: [eval, instance_eval, class_eval, "*.instance_eval", "*.eval"], language: perl ruby php, tags: code}
  - {names: [load, loadstring, run_script], language: lua applescript, tags: code}
  - {names: [require, require_once, include_once, dofile, loadfile], language: perl ruby php lua, tags: load}
  - {names: [load], language: ruby, tags: load}
  - {names: [include], language: php, tags: load}
  - {names: [send, public_send, __send__], language: ruby, tags: indirect}
  - {names: [call_user_func, call_user_func_array], language: php, tags: indirect}
  - names: [glob, dir.glob, file.expand_path, realpath, pathname, pathname.new, path, uri, uri.parse, assert, trim,
            scalar, escapeshellarg, posix_file, quoted_form_of, "*.to_s", "*.chomp", "*.strip", "*.freeze", "*.first",
            "*.each", "*.expand_path"]
    language: perl ruby php lua applescript
    tags: same
  - {names: [sprintf, format, string.format], language: perl ruby php lua awk, tags: format}
  - {names: [join, implode, "*.join"], language: perl ruby php, tags: join}
  - {names: [file.join, file.spec.catfile, file.spec.catdir], language: perl ruby, tags: path}
  - {names: [getenv, os.getenv, env.fetch, system_attribute], language: ruby php lua applescript, tags: variable}
  - {names: [dir.home], language: ruby, tags: home}
  - {names: [dir.mktmpdir, tempdir, tempnam, os.tmpname], language: perl ruby php lua, tags: temporary}
  - names: [decode_base64, mime.base64.decode_base64, mime.base64.decode, base64_decode, base64.decode64,
            base64.strict_decode64, base64.urlsafe_decode64]
    language: perl ruby php
    tags: base64
  - {names: [hex2bin], language: php, tags: hex}
  - {names: [urldecode, rawurldecode, uri_unescape], language: perl php, tags: percent}
  - {names: [str_rot13], language: php, tags: rot13}
  - {names: [gzuncompress, gzdecode, gzinflate, zlib.inflate, zlib.inflate.inflate], language: php ruby, tags: zlib}
  - {names: [pack, "*.pack", "*.unpack", "*.unpack1"], language: perl ruby php, tags: pack}
  - {names: [chr, "*.chr", string.char], language: perl ruby php lua, tags: character}
  - {names: [strrev, string.reverse], language: php lua, tags: reverse}
  - {names: [fork, process.fork, pcntl_fork], language: perl ruby php, tags: fork}
