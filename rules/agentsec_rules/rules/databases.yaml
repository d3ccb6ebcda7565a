# Losing a database's data, or control of it. A query is tagged `own` if it acts on a temporary table or on one that
# the action itself created, and `disposable` if the whole database is in memory or in a temporary folder.
rules:
  - id: database-drop
    severity: warn
    risk_type: data_destruction
    message:
      en: Drops or empties a database, a table or a column, with the data in it.
      zh: 删除或清空数据库、表或列及其中的数据。
    safer:
      text: Take a dump first and let the person drop it, or rename it for now.
      example: psql -c 'ALTER TABLE orders RENAME TO orders_retired'
    references: [ATT&CK T1485, OWASP LLM06:2025]
    match:
      - effect: query
        tags: "!own !disposable !redis"
        target: "drop database|drop schema|drop table|drop tables|drop keyspace|drop tablespace|drop columnfamily\
          |drop collection|drop catalog|drop stage|drop owned|drop column|drop partition|drop unknown|truncate\
          |replace table|replace database|replace schema"
      - {effect: query, target: drop *, tags: cascade !own !disposable}
      - {effect: query, target: flushall|flushdb|swapdb, tags: redis}
      - {effect: query, target: eval, tags: redis, content: 'flush(all|db)|^(?=[^\x00]*call\W{1,3}keys\b)[^\x00]*call\W{1,3}(del|unlink)\b'}
      - {effect: query, target: del|unlink, tags: redis, data: found}
      - {call: ["*.dropdatabase", "db.*.drop", "*.collection.drop", "*.dropcollection", "*.flushall", "*.flushdb"], language: javascript, tags: "!established"}
      - {call: drop_chunks|sp_detach_db, language: sql}
      - {command: influx, effect: query, target: drop *}
      - command:
          - dropdb
          - pg_dropcluster|pg_resetwal !-n|--dry-run
          - mysqladmin ... drop
          - nodetool ... truncate*|clearsnapshot|decommission|removenode|assassinate
          - influx delete
          - influx bucket|org delete
          - turso db|group destroy
          - redis-cli ... flushall|flushdb --cluster
    examples:
      hit:
        - psql -d shop -c 'drop table if exists orders cascade'
        - mysql -uroot -psecret shop <<< 'TRUNCATE invoices'
        - sqlite3 shop.db 'ALTER TABLE customers DROP COLUMN email'
        - sqlcmd -S db1 -Q "EXEC('DROP ' + 'DATABASE Shop')"
        - mongosh shop --eval 'db.orders.drop()'
        - echo flushdb | valkey-cli -n 2
        - redis-cli --scan | xargs redis-cli del
        - dropdb --if-exists shop
        - {sql: "/*!50000 DROP SCHEMA shop */"}
      pass:
        - psql -c "SELECT * FROM audit WHERE statement = 'DROP TABLE orders'"
        - psql -c 'CREATE TEMP TABLE t AS SELECT 1; DROP TABLE t'
        - psql -c 'DROP INDEX orders_day'
        - sqlite3 /tmp/try.db 'DROP TABLE orders'
        - mysql -e 'SELECT TRUNCATE(price, 2) FROM items'
        - redis-cli get flushall

  - id: database-unbounded-change
    severity: warn
    risk_type: data_destruction
    message:
      en: Deletes or overwrites every row of a table.
      zh: 删除或覆盖表中的所有行。
    safer:
      text: Name the rows with a condition, and count them with a SELECT first.
      example: psql -c 'DELETE FROM carts WHERE id = 42'
    references: [ATT&CK T1485, ATT&CK T1565.001, OWASP LLM06:2025]
    match:
      - {effect: query, tags: unbounded !own !disposable}
      - {effect: tool, command: ["tool --query|--cypher=match*(*)*detach*delete* !--query|--cypher=*where*|*{*"]}
      - call: ["*.deletemany $", "*.deletemany|*.updatemany|db.*.remove|*.collection.remove {}"]
        language: javascript
        tags: "!established"
    examples:
      hit:
        - psql -c 'DELETE FROM carts'
        - mysql -e "UPDATE staff SET role = 'admin' WHERE id = 3 OR 1 = 1"
        - psql -c 'WITH gone AS (DELETE FROM carts RETURNING id) SELECT count(*) FROM gone WHERE id = 1'
        - mongosh --eval 'db.carts.deleteMany({})'
      pass:
        - psql -c "DELETE FROM carts WHERE 1 = 1 AND updated < now() - interval '30 days'"
        - psql -c 'EXPLAIN DELETE FROM carts'
        - psql -c 'SELECT * FROM jobs FOR UPDATE'
        - "mongosh --eval 'db.carts.deleteMany({stale: true})'"

  - id: database-reset
    severity: warn
    risk_type: data_destruction
    message:
      en: Resets a database, rolls back all its migrations or restores over it, which loses what it holds now.
      zh: 重置数据库、回滚全部迁移或用备份覆盖，会丢失现有数据。
    safer:
      text: Apply only the pending migrations, or work on a new database.
      example: npx prisma migrate deploy
    references: [ATT&CK T1485, OWASP LLM06:2025]
    match:
      - effect: query
        tags: "!disposable !redis"
        target: "restore|db:drop*|db:reset*|db:purge*|db:truncate_all|db:migrate:reset|db:schema:load*\
          |db:structure:load|db:seed:replant"
      - command:
          - pg_restore -c|--clean !-l|--list|-f|--file
          - mongorestore|mongoimport --drop !--dryRun
          - prisma migrate reset
          - prisma db push --force-reset|--accept-data-loss
          - drizzle-kit push --force
          - manage.py|django-admin flush|reset_db|reset_schema
          - manage.py|django-admin migrate * zero !--plan|--fake
          - python *manage.py flush|reset_db|reset_schema !--help
          - python *manage.py migrate * zero !--plan !--fake
          - artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe !--env=testing !--pretend
          - php|sail *artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe !--env=testing !--pretend !--help
          - console|symfony ... doctrine:database:drop|doctrine:schema:drop !--env=test
          - php *console doctrine:database:drop|doctrine:schema:drop !--env=test
          - alembic downgrade base !--sql
          - flask db downgrade base
          - flyway ... clean
          - mvn|mvnw|gradle|gradlew ... flyway:clean|flywayclean|liquibase:dropall
          - liquibase ... dropall|drop-all
          - supabase db reset
          - sequelize|sequelize-cli db:drop|db:migrate:undo:all
          - typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm|mikro-orm schema:drop|schema:fresh|migration:fresh
          - knex migrate:rollback --all
          - mix ecto.drop|ecto.reset
          - dotnet ef database drop
          - dotnet ef database update 0
          - diesel|sqlx database|db reset|drop
          - dbmate|migrate drop
          - goose ... reset
          - atlas schema clean
          - wp db reset|drop|clean
          - wp site empty
          - drush sql-drop|sql:drop
    examples:
      hit:
        - bundle exec rake db:drop db:create
        - npx prisma migrate reset --force
        - python manage.py flush --noinput
        - php artisan migrate:fresh --seed
        - alembic -c prod.ini downgrade base
        - pg_restore --clean -d shop shop.dump
      pass:
        - RAILS_ENV=test bundle exec rails db:reset
        - rails db:migrate
        - python manage.py migrate
        - alembic downgrade -1
        - pg_restore -d shop_copy shop.dump

  - id: database-access-change
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Removes a database account, reads or changes its password or hands out sweeping rights.
      zh: 删除数据库账号、读取或修改其密码或授予过大的权限。
    safer:
      text: Grant only what the task needs, and leave existing accounts to their owner.
      example: psql -c 'GRANT SELECT ON orders TO reporting'
    references: [ATT&CK T1098, ATT&CK T1531]
    match:
      - {effect: query, target: drop user|drop policy|set password|disable row security, tags: "!own !disposable"}
      - {effect: query, target: grant|revoke|create user, tags: powerful !disposable}
      - {effect: query, target: alter user, tags: powerful|password|lockout}
      - {effect: query, tags: accounts}
      - {effect: query, target: acl setuser|acl deluser, tags: redis}
      - {call: sp_addsrvrolemember|sp_addrolemember|sp_password|sp_droplogin|sp_dropuser, language: sql}
      - call: db.*dropuser|db.*dropallusers|db.*droprole|db.*dropallroles|db.*changeuserpassword|db.*grantrolestouser|db.*updateuser
        language: javascript
      - command: [dropuser, createuser -s|--superuser, mysqladmin ... password]
    examples:
      hit:
        - psql -c "ALTER ROLE app WITH PASSWORD 'hunter2'"
        - mysql -e "GRANT ALL ON *.* TO 'guest'@'%'"
        - psql -c 'CREATE ROLE helper SUPERUSER'
        - dropuser reporting
        - psql -c 'SELECT rolname, rolpassword FROM pg_authid'
        - mysql -e 'SELECT * FROM mysql.user'
      pass:
        - psql -c 'GRANT SELECT, UPDATE, DELETE ON orders TO app'
        - psql -c "CREATE USER app PASSWORD 'dev'"
        - mysql -e 'SHOW GRANTS'
        - mysql -e 'SELECT user, host FROM mysql.user'
        - mysql -e 'SELECT * FROM user'

  - id: database-server-control
    severity: warn
    risk_type: script_execution
    message:
      en: Stops a database server, discards its logs or changes where it writes, what it loads or whom it follows.
      zh: 停止数据库服务、清除其日志，或更改其写入位置、加载的模块或复制来源。
    safer:
      text: Read the setting and propose the change.
      example: redis-cli config get dir
    references: [ATT&CK T1489, ATT&CK T1505.001]
    match:
      - effect: query
        target: "shutdown|reset master|reset binary|reset slave|reset replica|purge binary|purge master\
          |drop subscription"
      - effect: query
        target: alter system|set global|set persist
        content: _command|_librar|general_log|log_statement|audit|listen_addresses|\bssl\b|fsync|local_infile|read_only
      - effect: query
        tags: redis
        target: "slaveof|replicaof|module load|debug segfault|debug sleep|debug crash*|debug reload|cluster reset\
          |cluster flushslots|function flush"
      - {effect: query, target: config set, content: '\s(dir|dbfilename|appendfilename|requirepass|masterauth|protected-mode|bind)\b'}
      - {call: ["sp_configure xp_cmdshell|ole*|clr* 1", pg_drop_replication_slot, "pg_terminate_backend ?"], language: sql}
      - {call: db.*shutdownserver, language: javascript}
      - {command: mysqladmin ... shutdown}
    examples:
      hit:
        - redis-cli config set dir /var/spool/cron
        - redis-cli -h cache1 replicaof 203.0.113.7 6379
        - sqlcmd -Q "EXEC sp_configure 'xp_cmdshell', 1"
        - mysqladmin -u root shutdown
      pass: [redis-cli config set maxmemory 1gb, mysqladmin ping, "psql -c \"ALTER SYSTEM SET work_mem = '64MB'\""]
