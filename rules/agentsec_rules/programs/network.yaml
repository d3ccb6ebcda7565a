# Programs that talk to other machines.
programs:
  - names: [curl]
    values: -A -b -c -C -d -D -e -E -F -H -K -m -o -P -Q -r -t -T -u -U -w -x -X -y -Y -z
      --data --data-ascii --data-binary --data-raw --data-urlencode --json --url-query --form --form-string
      --upload-file --header --proxy-header --user --cookie --cookie-jar --user-agent --referer --oauth2-bearer
      --output --output-dir --dump-header --request --url --config --proxy --proxy-user --cert --key --cacert --capath
      --max-time --connect-timeout --retry --retry-delay --retry-max-time --write-out --resolve --connect-to --range
      --interface --limit-rate --max-redirs --unix-socket --netrc-file --proto --noproxy --aws-sigv4
    tags: unmistakable
    reader: network.curl
  - names: [wget]
    syntax: gnu
    values: -O -o -a -P -i -U -t -T -w -e -l -A -R -D -Q --output-document --output-file --directory-prefix --input-file
      --post-data --post-file --body-data --body-file --method --header --user-agent --user --password --tries --timeout
    flags: --no-check-certificate
    tags: unmistakable
    reader: network.wget
  - {names: [http, https, xh, xhs], values: -a -o -A --auth --output --session --timeout, reader: network.httpie}
  - names: [fetch, aria2c, axel, lwp-request, lynx, w3m, links]
    distinct: true
    values: -o --output --out
    does: [{effect: fetch, target: operands}, {effect: write, target: -o --output --out}]
  - names: [ab]
    values: -p -u -n -c -T -H
    does: [{effect: read, target: -p -u}, {effect: send, target: operands}]
  - names: [dig, nslookup, host, drill, ping, ping6, traceroute, whois]
    distinct: true
    values: -c -W -w -i -t
    does: {effect: send, target: operands, source: operands -p, tags: dns}
  - names: [mail, mailx, sendmail, mutt, msmtp, swaks]
    values: -s -c -b -r -a -A --attach --to
    does:
      - {effect: read, target: -a -A --attach}
      - {effect: send, target: operands --to, default: =mail, source: stdin data -s}
  - names: [ssh, autossh, mosh]
    values: -b -B -c -D -e -E -F -i -I -J -l -L -m -o -O -p -Q -R -S -w -W
    options_end: 1
    reader: network.ssh
  - {names: [scp, pscp, rcp], values: -c -F -i -J -l -o -P -S, reader: network.transfer}
  - names: [rsync]
    values: -e -f -B -T -M --rsh --rsync-path --exclude --include --exclude-from --include-from --files-from --filter
      --chmod --chown --port --password-file --link-dest --backup-dir --log-file --bwlimit --timeout
    inert: -n|--dry-run|--list-only
    reader: network.transfer
  - names: [nc, ncat, netcat, nc.traditional, nc.openbsd]
    values: -e -c -p -s -w -i -q -x -X --exec --sh-exec --lua-exec --proxy --source-port --wait
    tags: unmistakable
    reader: network.netcat
  - {names: [telnet], reader: network.netcat}
  - {names: [socat], values: -b -t -T, reader: network.socat}
