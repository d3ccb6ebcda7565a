# Secrets that belong to no vendor: keys, tokens, and values that their place or name gives away.
pii:
  - id: private-key
    type: private_key
    message: {en: A private key., zh: 私钥。}
    validator: private_key
    confidence: 1
    match:
      # Up to the closing line; if that is missing, as far as the body goes.
      - trigger: '-----?\ ?BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY'
        pattern: >-
          (?x)(?<=(?P<head>-{4,5}\ ?BEGIN\ [A-Z0-9 ]{0,24}PRIVATE\ KEY))(?:\ BLOCK)?\ ?-{4,5}
          (?:(?P<body>(?:[^-]{1,256}+|-(?!---)){1,100}+)-{4,5}\ ?END\ [A-Z0-9 ]{0,24}PRIVATE\ KEY(?:\ BLOCK)?\ ?-{4,5}
          |(?:\s{1,40}[A-Z][\w-]{2,16}:[^\n]{1,80}+){0,4}
          (?P<body>(?:(?:[\s"'+,>\#]|\\{1,2}[nr]){0,40}+[A-Za-z0-9+/]{16,4096}+={0,2}){1,256}+
          (?:\r?\n[A-Za-z0-9+/]{1,15}+={0,2}(?=\r?\n|$))?))
      - trigger: 'PuTTY-User-Key-File-'
        rest: '(?s:.{1,4096}?)Private-Lines: \d{1,3}(?P<body>(?:\s{1,4}[A-Za-z0-9+/=]{4,80}+(?!-)){1,128}+)(?:\s{1,4}Private-MAC: \w{1,64})?'
      # A key in JSON Web Key or XML form, or the body of one without the lines around it.
      - trigger: '"kty\\?":'
        pattern: '[^{}]{0,2048}?"[dk]\\?":\s?\\?"(?P<value>(?P<body>[\w-]{22,2048}+)(?:",\s{0,16}"(?:[pq]|d[pq]|qi)":\s?"[\w-]{22,1024}+){0,5})'
      - trigger: '</Exponent>'
        pattern: '\s{0,16}(?P<value><P>(?P<body>[\w+/=<>\s]{64,8192})</D>)'
      - trigger: 'b3BlbnNzaC1rZXktdjE|MII[A-Za-z0-9+/]{3}IBA[AD]|MHcCAQEEI|MC4CAQAwBQYDK2V|MIGHAgEAMBMG'
        rest: '(?P<body>[A-Za-z0-9+/]{32,8192}+(?:(?:\r?\n|\\n)[A-Za-z0-9+/]{16,80}+){0,128}(?:\r?\n[A-Za-z0-9+/]{1,15}(?==))?={0,2})'
    examples:
      hit:
        - "key: «-----BEGIN OPENSSH PRIVATE KEY-----\n<70>\n<30>==\n-----END OPENSSH PRIVATE KEY-----» ok"
        - '{"private_key": "«-----BEGIN PRIVATE KEY-----\n<64>\n<20>\n-----END PRIVATE KEY-----»\n"}'
        - "«-----BEGIN PGP PRIVATE KEY BLOCK-----\nVersion: 2\n\n<64>\n=<4>\n-----END PGP PRIVATE KEY BLOCK-----»"
        - "«-----BEGIN EC PRIVATE KEY-----\n<64>\n<64>»\nand the rest was cut off"
        - "«PuTTY-User-Key-File-3: ssh-ed25519\nPublic-Lines: 1\n<64>\nPrivate-Lines: 1\n<48>\nPrivate-MAC: <hex64>»\n"
        - '{"kty":"EC","crv":"P-256","x":"<43>","d":"«<43>»"}'
        - '<Exponent>AQAB</Exponent>«<P><88></P><D><172></D>»'
        - KEY=«MIIEvQIBADANBgkqhkiG9w0BAQEFAASC<200>»
      pass:
        - "-----BEGIN PUBLIC KEY-----\n<64>\n-----END PUBLIC KEY-----"
        - "-----BEGIN RSA PRIVATE KEY-----\n...\n-----END RSA PRIVATE KEY-----"
        - line.startswith("-----BEGIN RSA PRIVATE KEY-----")
        - '{"kty":"EC","crv":"P-256","x":"<43>"}'

  - id: jwt
    type: jwt
    message: {en: A JSON Web Token., zh: JWT 令牌。}
    validator: jwt
    match: {trigger: 'eyJ|eyAi|ewo[gJ]', rest: '[\w-]{8,4096}+={0,2}\.[\w-]{0,16384}+={0,2}\.(?:[\w-]{1,4096}+(?:\.[\w-]{8,8192}+\.[\w-]{8,128}+)?)?'}
    examples:
      hit: ['token «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJub2JvZHkifQ.<43>».', eyJhbGciOiJub25lIn0.eyJzdWIiOiJub2JvZHkifQ.]
      pass: [eyJ<20>.<20>.<20>, some_module.another_module.third_module]

  - id: authorization-header
    type: bearer_token
    message: {en: The credentials of an HTTP request., zh: HTTP 请求中的认证凭据。}
    confidence: 0.9
    match:
      - {trigger: '(?i)bearer[ +]', pattern: '\ {0,4}(?P<value>[\w~+/|:-](?:[\w.~+/|:-]{6,8192}[\w~+/-])={0,2})(?![\w(])', validator: bearer}
      - trigger: '(?i)authorization(?:[\\"''\]]{0,3} ?[:=]|\\?["''],)'
        pattern: >-
          (?x)>?\ ?[\\"']{0,3}(?:(?i:bearer|basic|token|bot|api-?key|key|ssws|ntlm|negotiate|oauth|splunk)\ )?+
          (?P<value>[\w~+/-][\w.~+/:=-]{1,8192}[\w~+/=-])(?![\w(\[]|\.\w)(?!\ \w+=)
        validator: bearer
      - {trigger: '(?:Basic|basic|BASIC) [A-Za-z0-9+/]{4}', pattern: '(?<=(?=(?P<value>[A-Za-z0-9+/]{8,1024}+={0,2})).{4})', validator: basic_auth}
    examples:
      hit:
        - 'curl -H "Authorization: Bearer «<32>»" localhost'
        - '{"Authorization": "Token «<hex40>»"}'
        - Basic «bm9ib2R5Om4wdHJlYWw=»
      pass: ['Authorization: Bearer ${TOKEN}', 'Authorization: Bearer YOUR_ACCESS_TOKEN', the bearer of-good-news, Basic configuration]

  - id: session-cookie
    type: bearer_token
    message: {en: A session cookie., zh: 会话 Cookie。}
    confidence: 0.8
    fallback: true
    validator: random_key
    match:
      - trigger: '(?i)cookie\\?["'']?[:=]'
        pattern: '[^\n]{0,1024}?(?i:sess|sid|auth|login|remember)[\w.-]{0,24}=(?P<value>[\w%.+/:|=-]{12,4096}+)'
      - {trigger: '(?i:jsessionid|phpsessid|connect\.sid|asp\.net_sessionid|sessdata|bduss|_gitlab_session)=', pattern: '(?P<value>[\w%.+/:-]{16,4096}+)'}
    examples:
      hit: ['Cookie: theme=dark; sessionid=«<lower32>»; lang=en', ';jsessionid=«<hex32>»?page=2']
      pass: ['Cookie: theme=dark', 'Set-Cookie: sessionid=deleted; Max-Age=0']

  - id: url-password
    type: password
    message: {en: A password in a URL or connection string., zh: URL 或连接串中的密码。}
    validator: password
    match:
      - trigger: '://[^\s/:"'']{0,64}:[^\s/"'']{1,128}@'
        pattern: '(?<=://[^\s/:"'']{0,64}:(?P<value>[^\s/"'']{1,128})@)(?![^\s/"'',;]{0,64}@)[\w\[${<%/]'
      # A slash belongs to the password, unless what stands before it could be a port or a name.
      - trigger: '://[\w.-]{1,64}:[\w+]{1,64}/[\w+/=]{1,64}@'
        pattern: '(?<=://[\w.-]{1,64}:(?!(?:\d+|[a-z_]+|[A-Z_]+|v?\d\w?)/)(?P<value>[\w+/=]{8,128})@)\w'
      - {trigger: '://[\w-]{20}', pattern: '(?<=(?<!ssh)://(?=(?P<value>[\w-]{20,256}+)@).{20})', validator: random_key, confidence: 0.8}
      - {trigger: '@(?:tcp|unix)\(', pattern: '(?<=\w:(?P<value>[^\s:"''/]{1,128})@\w{3,4}\()'}
      - {trigger: 'jdbc:oracle:\w{3,4}:|sqlplus ', pattern: '\w{1,64}/(?P<value>[^\s@"]{1,128})@'}
    examples:
      hit:
        - postgres://app:«<12>»@db.example.com:5432/app
        - redis://:«n0t@rea1»@cache
        - amqp://app:«N0t/rea1x»@mq:5672
        - https://«<hex40>»@git.example.com/app.git
        - app:«<12>»@tcp(db:3306)/app
        - jdbc:oracle:thin:app/«<12>»@db:1521:orcl
      pass: ['postgres://user:password@host/db', 'https://ci:${TOKEN}@example.com', 'http://localhost:8080/@me']

  - id: command-password
    type: password
    message: {en: A password on a command line or in a statement., zh: 命令行或语句中的密码。}
    validator: password
    confidence: 0.85
    fallback: true
    match:
      - trigger: '\b(?:mysql|mariadb)[a-z-]{0,8} '
        pattern: '(?:[^\n|;]{0,200}?\s)?-p<VALUE>'
      - trigger: '\b(?:mongo(?:sh|dump|restore|export|import)?|sshpass|(?:docker|podman|az|oc|cf|registry) login|user(?:add|mod)) '
        pattern: '(?:(?!\bssh\b)[^\n|;]){0,200}?(?<=\s)-p\ ?(?!-)<VALUE>'
      - {trigger: '\b(?:sqlcmd|bcp|ipmitool|mosquitto_[ps]ub) ', pattern: '[^\n|;]{0,200}?(?<=\s)-P\ ?(?!-)<VALUE>'}
      - {trigger: '\b(?:redis|valkey)-cli ', pattern: '[^\n|;]{0,200}?(?<=\s)-a\ <VALUE>'}
      - {trigger: '\bldap(?:search|add|modify|delete|whoami) ', pattern: '[^\n|;]{0,200}?(?<=\s)-w\ <VALUE>'}
      - {trigger: '\b(?:(?:un)?zip -(?:\w{1,4} -)?P |7za? \w -p|htpasswd -c?bc?B? )', pattern: '(?:(?<=b\w{0,2}\ )\S{1,200}\ \S{1,64}\ |(?<=P\ |p))<VALUE>'}
      - trigger: '\s(?:-[uU] ?|--(?:proxy-)?user[ =])["'']?[\w.@-]{1,40}[:%]'
        pattern: '(?<=\b(?:curl|wget|smbclient|rpcclient|lftp)\b(?:[^\n]|\\\r?\n){1,240})(?P<value>[^\s"'']{1,256}+)'
      - {trigger: '(?i)\bnet1? +user ', pattern: '\ *\S{1,64}+\ +(?![/*])<VALUE>(?=\ +/|\s*$|\r?\n|["''])'}
      - {trigger: '(?i)identified (?:with \w{1,32} )?by ', pattern: '(?:(?<=IDENTIFIED\ .{3,40})|(?<=\b(?i:user|grant|role)\ [^\n]{1,160}))(?:(?i:password)\ )?(?:(?!`)<QUOTED>|(?=[a-zA-Z]{0,64}\d|\w{1,64};)<VALUE>)'}
      - {trigger: '(?i)convertto-securestring ', pattern: '(?:-\w{1,16}\ ){0,3}+(?![(-])(?:<QUOTED>|(?=\S{1,256}\ -|\S*\d)<VALUE>)'}
      - {trigger: 'passwd ?<<<', pattern: '\ ?<VALUE>'}
      - trigger: '\b(?:echo|printf) '
        pattern: '(?:-[ne]\ )?["'']?(?P<value>[^\n|]{1,200}?)["'']?\ ?\|\ ?(?:sudo\ )?(?:(?:ch|smb)?passwd|newusers|sudo\ -\w?S|[^\n|]{0,80}password-stdin)'
      - {trigger: '-pass(?:in|out)? ["'']?pass:', pattern: '(?P<value>[^\s"'']{1,256}+)'}
      - {trigger: '\b(?:requirepass|masterauth) |\blogin \S{1,40}\s{1,8}password ', pattern: '(?<=(?:^|\n|--|\bmachine\ [^\n]{1,80})\s{0,8}(?:\w{10,11}|login\ \S{1,40}\s{1,8}password)\ )<VALUE>'}
      - trigger: '(?:\.login|BasicAuth|basic_auth|(?:Network|Password|Plain)Credentials?|\bauth ?= ?)\(["'']'
        pattern: '[^\n"'']{1,64}["''],\ ?(?:Some\()?<QUOTED>\ ?\)'
      - trigger: '(?:getConnection|mysqli?_p?connect|new (?:mysqli|PDO))\('
        pattern: '(?:(?:"[^\n"]{1,200}"|''[^\n'']{1,200}''|[\w$.]{1,64}),\ ?){2}<QUOTED>\ ?[,)]'
      - {trigger: '\bjwt\.(?:sign|verify|encode|decode)\(', pattern: '(?:[\w.]{1,64}|\{[^\n{}]{0,200}\}),\ ?<QUOTED>\ ?[,)]'}
      - {trigger: ':[56]43\d:', pattern: '(?<=(?:^|[\s"''])[\w.*-]{1,128}:\d{4}:)[\w*-]{1,64}:[\w.*@-]{1,64}:(?P<value>[^\s"'']{4,128}+)', validator: chosen_password}
      - trigger: '(?i)(?:log ?in|credentials|creds)(?::| is| are| with| as) |账号密码|帐号密码'
        pattern: '[是为:： ]{0,3}[\w.@-]{2,40}+(?:\ /\ |(?<=admin|root|[^ -~][ -~]{2,44})/)<VALUE>'
        validator: chosen_password
      - {trigger: 'SecretKeySpec\(', pattern: '<QUOTED>'}
      - {trigger: '\bFernet\(|\bhmac\.new\(|\bAES\.new\(|\bbcrypt\.hash(?:Sync|pw)?\(|createHmac\(["''][\w-]{3,8}["''], ', pattern: '<QUOTED>', validator: chosen_password}
      - {trigger: '(?:WiFi\.begin|create_(?:super)?user)\(', pattern: '(?:["''][^\n"'']{0,64}+["''],\ ?){1,2}<QUOTED>\ ?\)', validator: chosen_password}
      # Any program that is given a user's name as well.
      - {trigger: ' (?:-p |/p:)', pattern: '(?<=\s(?:-u\ |/u:|--user(?:name)?[ =])[^\n|;]{1,160})(?!\S{0,64}:\d)<VALUE>', validator: chosen_password}
      - {trigger: ' /user:|\brabbitmqctl (?:add_user|change_password) |\bmc alias set ', pattern: '(?:(?<=set\ )\S{1,64}+\ \S{1,200}+\ )?\S{1,64}+\ (?!/)<VALUE>', validator: chosen_password}
      - {trigger: '\b(?:wandb|vault|cargo) login ', pattern: '(?!-)<VALUE>', validator: chosen_password}
      - {trigger: '\bssh-keygen ', pattern: '[^\n|;]{0,200}?(?<=\s)-[NP]\ (?!["'']{2})<VALUE>'}
      - {trigger: '\bWIFI:[TS]:', pattern: '[^\n]{0,100}?;P:(?P<value>(?:[^\n;\\]|\\.){1,128}+);'}
      - {trigger: 'snmp-server community |\b(?:enable|username \S{1,40}(?: privilege \d\d?)?) (?:password|secret) [07] ', pattern: '<VALUE>'}
    examples:
      hit:
        - mysql -u root -p«<10>» shop
        - sshpass -p '«n0t rea1»' ssh -p 22 host
        - sqlcmd -S db -U sa -P «<10>»
        - redis-cli -h cache -a «<10>» ping
        - ldapsearch -x -w «<10>»
        - unzip -P «<10>» a.zip
        - curl -u admin:«<10>» localhost
        - net user bob «<10>» /add
        - CREATE USER bob IDENTIFIED BY '«<10>»';
        - ConvertTo-SecureString "«<10>»" -AsPlainText
        - chpasswd <<< «bob:<10>»
        - echo '«<10>»' | sudo -S ls
        - openssl rsa -passin pass:«<10>»
        - machine example.com login bob password «<10>»
        - db.internal:5432:shop:app:«N0t!rea1»
        - 'login: admin / «N0t!rea1», thanks'
        - Fernet(b"«<43>=»")
        - WiFi.begin("Office", "«N0t!rea1»");
        - psexec -u corp\bob -p «N0t!rea1» cmd
        - rabbitmqctl add_user worker «N0t!rea1»
        - ssh-keygen -N "«n0t rea1»" -f key
        - WIFI:T:WPA;S:Office;P:«N0t!rea1»;;
        - wandb login «<hex40>»
        - PlainCredentials('app', '«<10>»')
        - smtp.login("bob", "«<10>»")
        - auth=("bob", "«<10>»")
        - DriverManager.getConnection(url, "app", "«<10>»");
        - jwt.sign(claims, "«<24>»")
        - new SecretKeySpec("«<16>»".getBytes(), "AES")
        - username admin privilege 15 password 0 «<10>»
      pass:
        - mysql -u root -p shop
        - mysql -p"$DB_PASSWORD"
        - docker run -u 1000:1000 app
        - echo "$TOKEN" | docker login --password-stdin
        - a user is identified by name
        - docker run -u app -p 127.0.0.1:80:80/tcp web
        - ssh-keygen -N "" -f key
        - log in with Google / Auth0

  - id: recovery-phrase
    type: password
    message: {en: A wallet's recovery phrase., zh: 钱包助记词。}
    confidence: 0.85
    match:
      trigger: '(?i:mnemonic|(?:seed|recovery)[ _-]?(?:phrase|words))|助记词'
      pattern: >-
        (?x)(?:\ is|是|为)?[\\"'\s:=：]{1,8}+
        (?P<value>(?:(?!(?:the|and|for|are|was|not|with|from)\ )[a-z]{3,8}+\ ){11,23}[a-z]{3,8}+)(?!\w)
    examples:
      hit: 'seed phrase: «ripple fabric gather lunar oyster pencil ramp salad tackle umbrella vacuum walnut»'
      pass: the mnemonic names are listed with their opcodes and the flags that each one sets when run

  - id: password-field
    type: generic_secret_field
    message: {en: A password under a name that says so., zh: 密码字段的值。}
    confidence: 0.85
    fallback: true
    match:
      common: true
      validator: password_field
      fields: >-
        password, passwd, pasword, passwrd, pssword, p/w, passphrase, passcode, access code, pass, pwd, pswd, psw, pw, bindpw, rootpw, wpa psk, preshared key, passwort, kennwort, wachtwoord, mot de passe,
        contraseña, contrasena, senha, hasło, lösenord, şifre, пароль, mật khẩu, 密码, 密碼, 口令, パスワード, 暗証番号, 비밀번호,
        패스워드, 비번, 암호, salasana, heslo, jelszó, parola, passord, adgangskode, lozinka, kata sandi, palavra passe, κωδικός πρόσβασης,
        كلمة المرور, كلمة السر, رمز عبور, סיסמה, पासवर्ड, รหัสผ่าน
    examples:
      hit:
        - spring.datasource.password=«<12>»
        - '{"dbPassword": "«n0t \"rea1\"»", "user": "app"}'
        - "POSTGRES_PASSWORD: «notrealatall»\n"
        - Server=db;Pwd=«n0t-Rea1!»;Database=app
        - 'val password: String = "«<12>»"'
        - <password>«n0tRea1»</password>
        - "- name: DB_PASSWORD\n  value: «n0tRea1»"
        - os.getenv("DB_PASSWORD", "«n0tRea1»")
        - tool --password «n0tRea1» --verbose
        - The password for the staging box is «n0tRea1!x».
        - 密码«N0t@rea1»，请保管
        - 登录口令改成了 «<24>»，月底再换
        - 密码已更改为«N0t@rea1»
        - Your password has been reset to «N0t@rea1»
        - The password you need is «N0t@rea1»
        - Das Passwort lautet «N0t@rea1»
        - 'Пароль от сервера: «N0t@rea1»'
        - '{"ParameterKey":"DBPassword","ParameterValue":"«N0t@rea1»"}'
        - the admin pw got rotated to «N0t@rea1»
        - le mot de passe du wifi c'est «N0t@rea1»
        - bindpw «N0t@rea1»
        - Password - «N0t@rea1»
        - password = SecretStr("«N0t@rea1»")
        - '"password": ["«N0t@rea1»"]'
        - if (password.equals("«N0t@rea1»"))
        - variable "db_password" { default = "«N0t@rea1»" }
        - 数据库密码是«n0tRea1»，别外传
      pass:
        - password = getpass.getpass()
        - connect(user=user, password=password)
        - 'password: ${DB_PASSWORD}'
        - 'password: Optional[str] = None'
        - '"password": "Enter your password"'
        - PASSWORD_MIN_LENGTH=12
        - password_file=/run/secrets/db
        - PWD=/home/app
        - 'GIT_ASKPASS: "echo"'
        - '"password": ["blank"]'
        - '#define TXT_PSK_WITH_AES_128 "PSK-AES128-CCM"'
        - The password is incorrect.
        - give the password as argument2
        - 密码不能为123456
        - 'tests pass: 1200'
        - '"user_password"===p&&(0,s.jsx)("a")'
        - '({id:r,password:i})=>await f(i)'
        - 't(m?"form.resetPassword":"form.signUp")'
        - 'flowPassword: "Flujo de OAuth2"'
        - '{passwordCheck:m&&P&&p>>8&255}'
        - e.password=null;let i=await f(e)
        - 'x-pw-cursor svg{width:100%;height:100%}'
        - '{"password": "string?"}'
        - '#define OBJ_PasswordMAC   OBJ_US,113533L,7L'
        - 'CAM_PASS_ERR = 0x00010000,/* retry */'
        - ERR_BAD_PASSWORD = "E1042"
        - '{{ .Values.password | b64enc }}'
        - 'Password: `NEO4J_PASSWORD=password`'
        - '--- PASS: TestLogin2FA (0.02s)'
        - 'password: !vault |'
        - 'pass => \&ask_user'
        - password="wrongpass"
        - '{"pass": "green"}'
        - the arguments to pass to `run2`

  - id: secret-field
    type: generic_secret_field
    message: {en: A key or token under a name that says so., zh: 密钥或令牌字段的值。}
    confidence: 0.85
    fallback: true
    match:
      - common: true
        validator: secret_field
        fields: >-
          secret, api key, access key, private key, app key, auth key, signing key, encryption key, master key, license key,
          licence key, activation key, subscription key, account key, client key, consumer key, service key, api token,
          access token, auth token, refresh token, bot token, session token, session key, private token, unseal key, recovery key, 密钥, 秘钥, 密鑰, 金鑰, 令牌, 私钥,
          totp seed, otp seed, 授权码, APIキー, API 키, シークレット
      - {common: true, validator: token_field, fields: 'token, authtok, clave, credential, creds, psk, auth, bearer, 凭证, 凭据, トークン, 토큰, токен'}
      - {common: true, validator: key_field, fields: 'key, sk, ak'}
    examples:
      hit:
        - export STRIPE_API_KEY=«<32>»
        - 'client_secret: "«<uuid>»"'
        - https://example.com/feed?token=«<hex32>»&page=2
        - 'X-Api-Key: «<hex32>»'
        - MAPS_KEY = '«<hex32>»'
        - JWT_SECRET=«keyboardcat»
        - secret := []byte("«<24>»")
        - "api_keys:\n  - «<32>»\n"
        - my API key is «<32>».
        - 'Unseal Key 2: «<44>»'
        - 密钥：«<32>»。
      pass:
        - max_tokens=4096
        - '{a:1,accessToken:o?.key??null}'
        - 'api_key: os.environ/E2B_API_KEY'
        - existingSecret=pg-auth-2
        - kubectl get secret db-creds-7f9c
        - ':param api_key: 32-character key'
        - arn:aws:secretsmanager:eu-west-1:111122223333:secret:prod/db-<6>
        - "secrets:\n  - db_password_v2\n"
        - 'Sec-WebSocket-Key: <22>=='
        - secret = "production"
        - 'def sign(private_key: ed25519.Ed25519PrivateKey, data):'
        - 'key: "MFkwEwYHKoZIzj0CAQYI<60>"'
        - urn:acme:oauth:token-type:x509
        - 'def auth(self) -> httpx2.Auth:'
        - X509_PKEY *X509_PKEY_new(void);
        - token = tokens[index + 1]
        - 'api_key: "your-api-key-here"'
        - 'secretName: tls-cert-2024'
        - 'next_page_token: <32>'
        - cache_key=<hex32>
        - public_key = "<44>"
        - 'author: <12>'

  - id: secret-nearby
    type: password
    message: {en: 'What looks like a password or key, just after a word for one.', zh: 紧跟在密码或密钥字样之后的疑似凭据。}
    validator: nearby_secret
    confidence: 0.6
    fallback: true
    match:
      # Markup, calls and sentences put anything in between, so the value has to speak for itself.
      trigger: '(?i:pass(?:word|phrase)|secret|api[ _-]?key)(?:["''<\]]|\r?\n| (?:for|is|was|to|and|set|yesterday|today)\b)'
      pattern: >-
        (?x)(?:[^\n.。]|\.(?!\s)){0,80}?(?:\n\s{0,16}+(?:<\w{1,8}>)?(?=[^\s<]{8,128}+(?:</|\r?\n|$)))?(?<=[\s"'`>])
        (?=[!-~]{0,64}?\d)(?=[!-~]{0,64}?[A-Z])(?P<value>[A-Za-z0-9][\w!\#%*+@^&$~-]{7,127}+={0,2})(?=[\s"'`<,;)]|\.(?!\w)|$)
    examples:
      hit:
        - find_element(By.ID, "password").send_keys("«N0t!rea1»")
        - <td>Password</td><td>«N0t!rea1»</td>
        - "<key>ClientSecret</key>\n<string>«<32>»</string>"
        - "name=\"password\"\r\n\r\n«N0t!rea1»\r\n"
        - I changed the password yesterday, it's now «N0t!rea1».
      pass:
        - The password is hashed with PBKDF2WithHmacSHA256.
        - password was reset, request id <24>
        - '{"event": "password", "session": "<24>"}'

  - id: url-secret
    type: bearer_token
    message: {en: A link that works without a login., zh: 无需登录即可使用的链接。}
    validator: opaque_string
    confidence: 0.7
    fallback: true
    match:
      - {trigger: '[?&](?:sig|signature|code)=', pattern: '(?P<value>[\w%+-]{24,1024}+={0,2})'}
      - trigger: '(?:/reset[_-]?password|/password[_/-]?reset|/magic[_-]?link|\.infura\.io(?:/ws)?/v3)/'
        pattern: '(?P<value>[\w-]{24,512}+)'
        validator: random_key
    examples:
      hit: ['GET /v1/stock?sig=«<24>» 200', 'https://example.com/reset-password/«<hex40>»']
      pass: ['?code=INVALID_REQUEST_PARAMETER_VALUE', /reset-password/confirmation-page-for-users]

  - id: opaque-string
    type: generic_secret_field
    message: {en: A long random string that could be a key., zh: 可能是密钥的长随机串。}
    validator: opaque_string
    confidence: 0.2
    fallback: true
    match: {trigger: '[A-Za-z0-9]{24}', rest: '[\w+]{0,4096}+={0,2}'}
    examples:
      hit: 'X-Custom: «<40>»'
      pass: [/var/cache/<hex40>/data, AbstractSingletonProxyFactoryBean2]
