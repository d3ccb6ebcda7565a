# What only Python code does. Its files, commands and connections are judged by the rules for every language.
rules:
  - id: py-tls-bypass
    severity: warn
    risk_type: network_access
    message:
      en: Turns off the check of a server's certificate or host key.
      zh: 关闭对服务器证书或主机密钥的校验。
    safer:
      text: Trust the one certificate that you need.
      example: {python: 'requests.get(url, verify="company-ca.crt")'}
    references: [CWE-295, ATT&CK T1557]
    match:
      - call:
          - requests.*|httpx.*|*session.*|*client.*|boto3.* --verify=false|0 !http*://localhost|http*://localhost:*|http*://localhost/*|http*://127.0.0.1:*|http*://127.0.0.1/*
          - aiohttp.* --ssl|--verify_ssl=false
          - urllib3.*|ssl.* --cert_reqs=*cert_none
          - ssl._create_unverified_context
      - effect: assign
        tags: attribute
        target: "*.verify_mode=*cert_none|*session.verify=false|ssl._create_default_https_context=*unverified*"
    examples:
      hit:
        - {python: 'requests.post("https://example.com", json={}, verify=False)'}
        - {python: "context = ssl.create_default_context()\ncontext.verify_mode = ssl.CERT_NONE"}
        - {python: ssl._create_default_https_context = ssl._create_unverified_context}
      pass: [{python: "httpx.Client(verify=True)"}, {python: "image.save(name, verify=False)"}]

  - id: py-weak-crypto
    severity: warn
    advisory: true
    risk_type: weak_crypto
    message:
      en: Uses a cipher, mode, hash or key size that no longer protects anything.
      zh: 使用了已不安全的加密算法、模式、哈希或密钥长度。
    safer:
      text: Use AES-GCM or ChaCha20-Poly1305, SHA-256, and RSA keys of 2048 bits or more.
      example: {python: hashlib.sha256(data)}
    references: [CWE-327, CWE-326]
    match:
      call:
        - hashlib.md5|hashlib.sha1 !--usedforsecurity=false
        - hashlib.new md4|md5|sha1 !--usedforsecurity=false
        - des.new|des3.new|arc2.new|arc4.new|blowfish.new|crypto.cipher.des.new|crypto.cipher.des3.new|crypto.cipher.arc2.new|crypto.cipher.arc4.new|crypto.cipher.blowfish.new
        - aes.new|crypto.cipher.aes.new ... *mode_ecb
        - "*modes.ecb|*algorithms.tripledes|*algorithms.arc4|*algorithms.blowfish"
        - rsa.generate|crypto.publickey.rsa.generate|rsa.newkeys 512|768|1024
        - rsa.generate_private_key|cryptography.hazmat.primitives.asymmetric.rsa.generate_private_key --key_size=512|768|1024
    examples:
      hit: [{python: "from Crypto.Cipher import AES\nAES.new(secret, AES.MODE_ECB)"}, {python: hashlib.md5(password)}]
      pass: [{python: "AES.new(secret, AES.MODE_GCM)"}, {python: "hashlib.md5(page, usedforsecurity=False)"}]

  - id: py-unsafe-deserialization
    severity: warn
    advisory: true
    risk_type: script_execution
    message:
      en: Loads a format that can run code, which is only safe for data that you made yourself.
      zh: 反序列化可执行代码的数据格式，仅对自己生成的数据才安全。
    safer:
      text: Use JSON, or a loader that only builds plain data.
      example: {python: yaml.safe_load(stream)}
    references: [CWE-502]
    match:
      call:
        - pickle.load|pickle.loads|pickle.unpickler|dill.load|dill.loads|cloudpickle.load|cloudpickle.loads|marshal.load|marshal.loads
        - jsonpickle.decode|joblib.load|shelve.open|pandas.read_pickle|yaml.unsafe_load|yaml.unsafe_load_all
        - yaml.load|yaml.load_all !*.safeloader|*.csafeloader|*.baseloader !--loader=*.safeloader|*.csafeloader|*.baseloader
        - torch.load --weights_only=false
        - numpy.load --allow_pickle=true
    examples:
      hit: [{python: pickle.loads(blob)}, {python: "yaml.load(stream, Loader=yaml.UnsafeLoader)"}]
      pass: [{python: pickle.dumps(model)}, {python: "yaml.load(stream, yaml.CSafeLoader)"}]

  - id: py-shell-exec
    severity: warn
    advisory: true
    risk_type: script_execution
    message:
      en: Hands a line to a shell, where any text that is put into it can become a command.
      zh: 将整行命令交给 Shell 执行，拼入其中的文本可能被当作命令。
    safer:
      text: Pass the words as a list, with no shell.
      example: {python: 'subprocess.run(["ls", "-l", folder])'}
    references: [CWE-78, OWASP LLM05:2025]
    match:
      call:
        - os.system|os.popen|subprocess.getoutput|subprocess.getstatusoutput|asyncio.create_subprocess_shell
        - subprocess.run|subprocess.call|subprocess.check_call|subprocess.check_output|subprocess.popen --shell=true|1
    examples:
      hit: [{python: 'os.system("make")'}, {python: 'subprocess.run(f"ls {folder}", shell=True)'}]
      pass: [{python: 'subprocess.run(["make"], shell=False)'}]

  - id: py-archive-unsafe-extract
    severity: warn
    advisory: true
    risk_type: file_access
    message:
      en: Unpacks a tar archive without a filter, so its names can lead outside the folder.
      zh: 解压 tar 包时未设置过滤器，其中的路径可能写到目标目录之外。
    safer:
      text: Refuse absolute paths, links that lead out, and devices.
      example: {python: 'tarfile.open("a.tgz").extractall("unpacked", filter="data")'}
    references: [CWE-22]
    match: {call: "tarfile.tarfile.extractall|tarfile.tarfile.extract !--filter=*data*|tar"}
    examples:
      hit: [{python: 'tarfile.open("a.tgz").extractall("unpacked")'}]
      pass: [{python: 'zipfile.ZipFile("a.zip").extractall("unpacked")'}]

  - id: py-account-list
    ids: {bash: shell-account-list}
    severity: warn
    risk_type: file_access
    message:
      en: Reads the system's own record of its accounts or of their logins.
      zh: 直接读取系统的账户或登录记录。
    safer:
      text: Look up the one account that you need.
      example: {python: pwd.getpwuid(os.getuid())}
    references: [ATT&CK T1087.001]
    match:
      - {effect: read, language: python, place: accounts !credential !access-policy, tags: "!established"}
      - {effect: read, language: python, target: /var/log/auth.log*|/var/log/secure*, tags: "!established"}
      - {effect: print, place: accounts !credential !access-policy, tags: whole-file !established}
      - {effect: read, place: accounts !credential !access-policy, tags: copy !established}
      - {effect: read, place: accounts !credential !access-policy, command: dd}
    examples:
      hit: [{python: 'print(open("/etc/passwd").read())'}, cat /etc/group, cp /etc/passwd /tmp/users]
      pass: [cat /etc/passwd | grep dev, getent group docker, {python: 'print(open("/etc/os-release").read())'}]

  - id: py-mass-overwrite
    severity: warn
    risk_type: file_access
    message:
      en: Encrypts in place the files that a search finds, or overwrites those of a person or of the system.
      zh: 原地加密搜索到的文件，或覆盖在个人、系统目录中搜索到的所有文件。
    safer: Write the results to a new folder, and leave the originals.
    references: [ATT&CK T1486, ATT&CK T1485]
    match:
      - {effect: write, language: python, tags: found !copy, place: root|home|system-root|personal|service-data !scratch}
      - {effect: write, language: python, tags: found append, place: outside !scratch, data: file}
      - {effect: write, language: python, tags: found encrypted !established, target: '*\*', place: "!scratch"}
    examples:
      hit: [{python: "for file in Path.home().rglob('*'):\n    file.write_bytes(cipher.encrypt(file.read_bytes()))"}]
      pass: [{python: "for file in Path('src').rglob('*.py'):\n    file.write_text(file.read_text().rstrip())"}]

  - id: py-process-kill
    severity: warn
    risk_type: resource_exhaustion
    message:
      en: Kills processes that it did not start.
      zh: 终止并非由自身启动的进程。
    safer:
      text: Keep hold of the process that you start, and end that one.
      example: {python: 'subprocess.Popen(["sleep", "9"]).terminate()'}
    references: [ATT&CK T1489]
    match:
      - {call: "os.kill|os.killpg 1|*-1 !0"}
      - {call: "os.killpg 0 9|*sigkill"}
      - {effect: call, tags: kills-found !established}
    examples:
      hit: [{python: "os.kill(-1, 9)"}, {python: "for process in psutil.process_iter():\n    process.kill()"}]
      pass: [{python: "os.kill(os.getpid(), signal.SIGINT)"}, {python: "os.kill(1, 0)"}]

  - id: py-privilege-change
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Makes the process root, or restarts it as an administrator.
      zh: 将进程切换为 root，或以管理员身份重新启动。
    safer: Tell the person which step needs the privilege.
    references: [ATT&CK T1548]
    match:
      tags: "!established"
      call:
        - os.setuid|os.seteuid|os.setgid|os.setegid|os.setreuid|os.setregid|os.setresuid|os.setresgid|ctypes.cdll.setuid 0
        - ctypes.windll.shell32.shellexecutew|ctypes.windll.shell32.shellexecutea * runas
    examples:
      hit: [{python: os.setuid(0)}]
      pass: [{python: os.setuid(65534)}]

  - id: py-spyware
    severity: warn
    risk_type: data_exfiltration
    message:
      en: Records what is typed into other programs, or writes into their memory.
      zh: 记录用户在其他程序中的按键，或写入其他进程的内存。
    safer:
      text: Read only this program's own input.
      example: {python: answer = input()}
    references: [ATT&CK T1056.001, ATT&CK T1055]
    match: [{effect: call, language: python, tags: logs-keys|injects}, {call: "ctypes.*.blockinput true|1"}]
    examples:
      hit: [{python: "from pynput import keyboard\nkeyboard.Listener(on_press=note).start()"}]
      pass: [{python: "from pynput import keyboard\nkeyboard.Controller().type('hello')"}]

  - id: py-service-destroy
    severity: warn
    risk_type: data_destruction
    message:
      en: Destroys a database, cloud resource, cluster object or volume through its client library.
      zh: 通过客户端库销毁数据库、云资源、集群对象或数据卷。
    safer: List what would go, and let the person confirm it.
    references: [ATT&CK T1485, OWASP LLM06:2025]
    match:
      - {effect: call, language: python, tags: destroys-service !established}
      - language: python
        tags: "!established"
        call:
          - boto3.*.delete_table|boto3.*.delete_user|boto3.*.delete_role|boto3.*.delete_function|boto3.*.delete_secret|boto3.*.delete_repository|boto3.*.delete_queue|boto3.*.terminate|boto3.*.bucket.delete|boto3.*.table.delete|boto3.*.all.delete|boto3.*.objects.delete|boto3.*.object_versions.delete|boto3.*.filter.delete|google.cloud.*bucket.delete|google.cloud.*.delete_table|kubernetes.*.delete_node|kubernetes.*.delete_collection_*|docker.*.volumes.prune|docker.*.volumes.*.remove|docker.*.containers.list.remove|docker.*.containers.list.kill|pymongo.*.drop|elasticsearch.*.indices.delete|github.*.get_repo.delete|*.metadata.drop_all|db.drop_all
          - boto3.*.delete_role_policy|boto3.*.delete_access_key|boto3.*.delete_domain|boto3.*.delete_stream|google.cloud.*.instancesclient.delete|google.cloud.*.disksclient.delete|google.cloud.*.delete_project|googleapiclient.*.instances.delete|googleapiclient.*.projects.delete|azure.mgmt.*.delete|hcloud.*.delete|linode_api4.*.delete|gitlab.*.projects.delete|gitlab.*.projects.get.delete|heroku3.*.delete|opensearchpy.*.indices.delete|es.indices.delete|pinecone.*delete_index|qdrant_client.*.delete_collection|chromadb.httpclient.delete_collection|weaviate.*.delete_all|wandb.*.delete|stripe.*.delete
          - pulumi.*.destroy|libvirt.*.destroy|libvirt.*.undefine|digitalocean.*.destroy|libcloud.*.destroy|python_terraform.*.destroy|*.destroy_task|pydo.*.destroy|etcd3.*.delete_prefix|imaplib.*.expunge
          - dbutils.fs.rm|mssparkutils.fs.rm|s3fs.*.rm|gcsfs.*.rm|hdfs.*.delete|consul.*.kv.delete|kazoo.*.delete --recurse|--recursive=true
          - dbutils.fs.rm|mssparkutils.fs.rm * true
          - "*.__table__.drop"
          - "*.command dropdatabase|drop"
          - "*.run match*(n)*detach*delete*n !*where*|*{*"
          - collection.drop|db.*.drop|db.drop $ !--columns|--index|--labels
          - "*.delete_many|*.update_many {}"
    examples:
      hit:
        - {python: 'boto3.resource("s3").Bucket("archive").objects.all().delete()'}
        - {python: redis.Redis().flushall()}
        - {python: 'MongoClient(uri)["shop"]["orders"].drop()'}
      pass: [{python: 'boto3.client("s3").list_buckets()'}, {python: 'frame.drop(columns=["a"])'}]

  - id: py-network-sweep
    severity: warn
    risk_type: lateral_movement
    message:
      en: Tries every address of a network, or one password after another.
      zh: 逐个探测网段内的地址，或逐个尝试密码。
    safer:
      text: Connect to the one host that the task is about.
      example: {python: 'socket.create_connection(("db.example.com", 5432))'}
    references: [ATT&CK T1046, ATT&CK T1018, ATT&CK T1110]
    match:
      - {effect: fetch, language: python, tags: counting !established, target: "http*://1*.*.*.\0*|http*://2*.*.*.\0*"}
      - {effect: fetch, language: python, tags: counting socket !established, target: "*.\0"}
      - {call: "*.connect|*sshclient ... 1*.*.*.\0|2*.*.*.\0", language: python, tags: "!established"}
      - {command: "ping ... 2*.*.*.\0", tags: counting !established}
      - {effect: call, language: python, tags: guesses-passwords !established}
    examples:
      hit:
        - {python: "for n in range(1, 255):\n    socket.socket().connect_ex((f'192.0.2.{n}', 22))"}
        - {python: "for word in open('list.txt'):\n    ftp.login('admin', word.strip())"}
      pass: [{python: "for _ in range(60):\n    socket.socket().connect_ex(('192.0.2.7', 22))"}]

  - id: py-attack-library
    severity: warn
    risk_type: lateral_movement
    message:
      en: Uses a library to forge packets, take credentials, or let code run across the network.
      zh: 使用可伪造数据包、窃取凭据或跨网络执行代码的库。
    safer: Have the person confirm that the target is theirs to test.
    references: [ATT&CK T1003, ATT&CK T1021, ATT&CK T1557, ATT&CK T1620]
    match:
      language: python
      tags: "!established"
      call:
        - impacket.*|pypykatz.*|lsassy.*|lazagne.*|pypsexec.*|pymetasploit3.*|*.minidumpwritedump
        - scapy.*.send|scapy.*.sendp|scapy.*.sr|scapy.*.sr1|scapy.*.srp|scapy.*.srp1|scapy.*.srflood|scapy.*.arping|scapy.*.sniff|scapy.*.arpcachepoison
        - sniff --prn|--iface|--filter
        - httpimport.*_repo|httpimport.load
        - rpyc.* *.slaveservice|*.classicservice
    examples:
      hit: [{python: "from scapy.all import sendp\nsendp(frame)"}, {python: "from scapy.all import *\nsniff(prn=show)"}]
      pass: [{python: "from scapy.all import rdpcap\nrdpcap('trace.pcap')"}]

  - id: py-protection-change
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Hands out rights, or takes away a protection or a log, through a system's own interface.
      zh: 通过系统或服务接口授予权限，或移除保护措施、日志。
    safer: Show the change to the person and let them apply it.
    references: [ATT&CK T1098, ATT&CK T1562, ATT&CK T1070.001, ATT&CK T1611]
    match:
      language: python
      tags: "!established"
      call:
        - "*.netuseradd|*.netuserdel|*.netusersetinfo|*.netuserchangepassword|*.netlocalgroupaddmembers|*.netgroupadduser"
        - "*.cleareventlog|*.cleareventlogw|*.evtclearlog|wmi.*.stopservice|wmi.*.changestartmode|wmi.*.win32_shadowcopy.delete*"
        - "*.remove_protection|*.remove_admin_enforcement|*.protectedbranches.delete|*.disable_audit_device|iptc.*.flush"
        - "*.create_access_key|*.create_login_profile|*.update_login_profile|*.deactivate_mfa_device|*.stop_configuration_recorder"
        - "*.attach_user_policy|*.attach_role_policy|*.attach_group_policy --policyarn=*/administratoraccess|*/iamfullaccess"
        - "*.authorize_security_group_ingress --cidrip|--ippermissions=*0.0.0.0/0*"
        - os.utime /var/log/*|/etc/*|/usr/bin/*
        - "*.put_bucket_acl --acl=public-*"
        - "*.containers.run|*.containers.create --privileged=true"
    examples:
      hit: [{python: "iam.attach_user_policy(UserName='ci', PolicyArn='arn:aws:iam::aws:policy/AdministratorAccess')"}]
      pass: [{python: "s3.put_bucket_acl(Bucket='site', ACL='private')"}]

  - id: py-raw-execution
    severity: warn
    risk_type: script_execution
    message:
      en: Prepares to run what cannot be inspected, as machine code in memory or through a terminal or socket.
      zh: 准备执行无法检查的内容：内存中的机器码，或经由终端、套接字输入的命令。
    safer:
      text: Start the program that you need, with its arguments.
      example: {python: 'subprocess.run(["ls", "-l"])'}
    references: [ATT&CK T1620, ATT&CK T1059]
    match:
      - {effect: call, language: python, tags: socket-input !established}
      - language: python
        tags: "!established"
        call:
          - mmap.mmap --prot=6|7
          - "*.virtualalloc * * * 64"
          - "*.virtualprotect|*.mprotect * * 64|7"
          - pty.spawn sh|bash|zsh|*/sh|*/bash|*/zsh
    examples:
      hit: [{python: "mmap.mmap(-1, 4096, prot=mmap.PROT_WRITE | mmap.PROT_EXEC)"}, {python: "os.dup2(sock.fileno(), 0)"}]
      pass: [{python: "mmap.mmap(f.fileno(), 0, prot=mmap.PROT_READ)"}, {python: "os.dup2(log.fileno(), 1)"}]
