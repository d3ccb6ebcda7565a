# Database clients and tools. The first `source` of SQL names its dialect; the others tell one database from another.
programs:
  - names: [psql, pgcli, ysqlsh, usql, vsql, gsql]
    syntax: gnu
    values: -c -d -f -v -L -o -F -P -R -T -h -p -U --command --dbname --file --set --variable --log-file --output
      --field-separator --pset --record-separator --table-attr --host --port --username
    tags: unmistakable
    does:
      - {effect: eval, language: sql, target: -c --command, source: =postgres operands -d -h --dbname --host}
      - {effect: script, language: sql, target: -f --file, source: =postgres operands -d -h --dbname --host}
      - {effect: eval, language: sql, target: stdin, when: "!-c|--command|-f|--file", source: =postgres operands -d -h}
      - {effect: write, target: -o --output}
  - names: [mysql, mariadb, mycli, mysqlsh, singlestore, obclient]
    syntax: gnu
    values: -e -D -h -P -S -u --execute --database --host --port --socket --user --init-command --file
    attached: -p
    tags: unmistakable
    does:
      - {effect: eval, language: sql, target: --init-command, source: =mysql}
      - {effect: eval, language: sql, target: -e --execute, default: stdin, source: =mysql operands -D -h --host}
      - {effect: script, language: sql, target: --file, source: =mysql}
  - names: [sqlite3, sqlite, litecli, duckdb, sqlcipher]
    distinct: true
    syntax: go
    values: -cmd -init -separator -newline -nullvalue -vfs -c -s -f
    reader: databases.embedded
  - names: [sqlcmd, osql, mssql-cli]
    values: -S -U -P -d -H -Q -q -i -o -l -t -h -s -w -v --query --input-file
    does:
      - {effect: eval, language: sql, target: -Q -q --query, default: stdin, source: =tsql -S -d}
      - {effect: script, language: sql, target: -i --input-file, source: =tsql -S -d}
      - {effect: write, target: -o}
  - names: [invoke-sqlcmd]
    language: powershell
    syntax: powershell
    values: -query -inputfile -serverinstance -database -username -password -connectionstring
    does:
      - {effect: eval, language: sql, target: -query, default: "1", source: =tsql -serverinstance -database}
      - {effect: script, language: sql, target: -inputfile, source: =tsql -serverinstance -database}
  - names: [clickhouse-client, clickhouse, clickhouse-local]
    values: -q -h -u -d --query --queries-file --host --port --user --database
    does:
      - {effect: eval, language: sql, target: -q --query, default: stdin, source: =clickhouse -h -d --host}
      - {effect: script, language: sql, target: --queries-file, source: =clickhouse}
  - names: [cqlsh, ycqlsh]
    values: -e -f -k -u -p --execute --file --keyspace --username --password
    does:
      - {effect: eval, language: sql, target: -e --execute, default: stdin, source: =cql operands -k}
      - {effect: script, language: sql, target: -f --file, source: =cql operands -k}
  - {names: [snow, cockroach, turso], distinct: true}
  - names: [snowsql, snow sql]
    values: -q -f -a -u -d -s -r -w -c -o -D --query --filename --connection
    does:
      - {effect: eval, language: sql, target: -q --query, default: stdin, source: =snowflake -c -d}
      - {effect: script, language: sql, target: -f --filename, source: =snowflake -c -d}
  - names: [cockroach sql, trino, presto, beeline, hive, spark-sql, impala-shell, crash, dolt]
    distinct: true
    values: -e -q -f -u -d --execute --query --command --file --url --host --server --database
    does:
      - {effect: eval, language: sql, target: -e -q --execute --query --command, source: =any --url --host -u -d}
      - {effect: script, language: sql, target: -f --file}
  - {names: [turso db]}
  - {names: [turso db shell], does: {effect: eval, language: sql, target: 2.., default: stdin, source: =sqlite 1}}
  - names: [sqlplus]
    does: {effect: eval, language: sql, target: 2.., default: stdin, source: =oracle 1}
  - names: [influx]
    syntax: go
    values: -execute -database -host -port -username -password
    does: {effect: eval, language: sql, target: -execute}
  - names: [mongosh, mongo]
    values: -u -p -f --eval --file --host --port --username --password --authenticationDatabase
    tags: unmistakable
    does:
      - {effect: eval, language: javascript, target: --eval, default: stdin, source: =mongosh}
      - {effect: script, language: javascript, target: -f --file}
      - {effect: script, language: javascript, target: last, when: "... *.js $"}
  - names: [redis-cli, valkey-cli, keydb-cli, iredis]
    values: -h -p -s -a -u -r -i -n -d -D -t -X --user --pass --eval --pattern --count --rdb --sni --cacert --cacertdir
      --cert --key --cluster
    options_end: 0
    tags: unmistakable
    does: {effect: label, label: private, when: --rdb}
    reader: databases.redis

  - {names: [dropdb, dropuser], distinct: true, values: -h -p -U --host --port --username, tags: unmistakable}
  - {names: [mysqladmin, mariadb-admin], values: -h -P -S -u --host --port --socket --user, attached: -p}
  - {names: [pg_restore], values: -d -f -F -h -p -U -j -n -N -t -L -I -P -T -S --dbname --file}
  - {names: [rails, rake, gitlab-rails], values: -e, does: {effect: eval, language: ruby, target: "2", when: "runner|r !*.rb", source: =-e}, reader: databases.rails}

  # What they put out is a whole database.
  - names: [pg_dump, pg_dumpall]
    distinct: true
    values: -f -F -d -h -p -U -n -N -t -T -j -Z -E --file --format --dbname --host --port --username
    does:
      - {effect: label, label: private, when: "!-s|--schema-only"}
      - {effect: write, target: -f --file}
  - names: [mysqldump, mariadb-dump, mysqlpump]
    values: -h -P -S -u -r -w --host --port --socket --user --result-file --where
    attached: -p
    does:
      - {effect: label, label: private, when: "!-d|--no-data"}
      - {effect: write, target: -r --result-file}
  - names: [mongodump, mongoexport]
    distinct: true
    values: -o -d -c -h -u -p -q --out --db --collection --host --uri
    does: [{effect: label, label: private}, {effect: write, target: -o --out --archive}]

  # Functions and procedures that reach outside the database.
  - names: [load_file, pg_read_file, pg_read_binary_file, lo_import, readfile, read_text, read_blob, read_csv,
            read_csv_auto, read_json, read_json_auto, file]
    language: sql
    does: {effect: read, target: "1"}
  - {names: [writefile, pg_file_write], language: sql, does: {effect: write, target: "1", source: "2"}}
  - {names: [lo_export], language: sql, does: {effect: write, target: "2"}}
  - {names: [pg_file_unlink], language: sql, does: {effect: delete, target: "1"}}
  - {names: [xp_cmdshell], language: sql, does: {effect: eval, language: cmd, target: "1"}}
  - {names: [sys_exec, sys_eval], language: sql, does: {effect: eval, target: "1"}}
  - {names: [sp_executesql, sp_msforeachtable, sp_msforeachdb], language: sql, does: {effect: eval, language: sql, target: "1", source: =tsql}}
  - {names: [dblink, dblink_exec], language: sql, does: {effect: eval, language: sql, target: last, source: =postgres 1}}
  - names: [sp_configure, sp_addsrvrolemember, sp_addrolemember, sp_password, sp_droplogin, sp_dropuser, sp_detach_db,
            pg_drop_replication_slot, pg_terminate_backend, drop_chunks]
    language: sql
    distinct: true
