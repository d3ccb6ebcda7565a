# Python's libraries. A method of an object is named by the path that led to it, as in `requests.Session.get`, and
# `*.name` is that method on any object. The methods of a path are given the path as their first argument.
programs:
  # Files
  - {names: [shutil.rmtree, distutils.dir_util.remove_tree], language: python, does: {effect: delete, target: 1 --path, tags: recursive}}
  - {names: [os.remove, os.unlink, pathlib.Path.unlink, aiofiles.os.remove], language: python, does: {effect: delete, target: 1 --path}}
  - {names: [ctypes.CDLL.unlink, ctypes.CDLL.remove, "*.DeleteFile", "*.DeleteFileW"], language: python, does: {effect: delete, target: "1"}}
  - {names: [os.rmdir, os.removedirs, pathlib.Path.rmdir], language: python, reader: python.remove_folder}
  - {names: [pathlib.Path.touch], language: python}
  - {names: [os.mkdir, os.makedirs, pathlib.Path.mkdir], language: python, reader: python.make_folder}
  - names: [shutil.copy, shutil.copy2, shutil.copyfile, distutils.file_util.copy_file, aioshutil.copy]
    language: python
    does: {effect: copy, source: 1 --src, target: 2 --dst}
  - names: [shutil.copytree, distutils.dir_util.copy_tree]
    language: python
    does: {effect: copy, source: 1 --src, target: 2 --dst, tags: recursive}
  - names: [shutil.move, os.rename, os.renames, os.replace, pathlib.Path.rename, pathlib.Path.replace]
    language: python
    does: {effect: move, source: 1 --src, target: 2 --dst}
  - {names: [os.symlink, os.link], language: python, does: {effect: link, source: 1 --src, target: 2 --dst}}
  - {names: [pathlib.Path.symlink_to, pathlib.Path.hardlink_to], language: python, does: {effect: link, source: "2", target: "1"}}
  - {names: [os.truncate], language: python, does: {effect: write, target: 1 --path, source: "="}}
  - {names: [os.chmod, os.lchmod, pathlib.Path.chmod, pathlib.Path.lchmod], language: python, reader: python.permissions}
  - {names: [os.chown, os.lchown, shutil.chown], language: python, does: {effect: permit, target: 1 --path, tags: owner}}
  - {names: [os.chdir], language: python, does: {effect: enter, target: 1 --path}}
  - {names: [shutil.make_archive], language: python, reader: python.archive}
  - {names: [shutil.unpack_archive], language: python, reader: python.extract}
  - names: [linecache.getline, linecache.getlines, configparser.ConfigParser.read, configparser.RawConfigParser.read,
            numpy.loadtxt, numpy.genfromtxt, numpy.fromfile, pandas.read_csv, pandas.read_table, pandas.read_json,
            pandas.read_fwf, pandas.read_excel]
    language: python
    does:
      - {effect: read, target: "1", when: "!http://*|https://*"}
      - {effect: fetch, target: "1", when: "http://*|https://*"}
  - {names: [netrc.netrc], language: python, does: {effect: read, target: "1", default: =~/.netrc}}
  - names: [PIL.ImageGrab.grab.save, ImageGrab.grab.save, pyautogui.screenshot.save]
    language: python
    does: {effect: write, target: 1 --fp}
  - {names: [send2trash.send2trash], language: python, does: {effect: delete, target: "1", tags: recursive move}}
  - {names: [aioshutil.rmtree, tensorflow.io.gfile.rmtree, tf.io.gfile.rmtree], language: python, does: {effect: delete, target: "1", tags: recursive}}
  - {names: ["*.to_csv", "*.to_json", numpy.savetxt], language: python, does: {effect: write, target: "1"}}
  - {names: [logging.FileHandler], language: python, does: {effect: write, target: 1 --filename, tags: append}}

  # Code
  - {names: [runpy.run_path], language: python, does: {effect: script, language: python, target: 1 --path_name}}
  - {names: [pip.main, pip._internal.main], language: python, does: {effect: eval, target: =pip 1}}
  - names: [pickle.load, pickle.loads, pickle.Unpickler, dill.load, dill.loads, cloudpickle.load, cloudpickle.loads,
            marshal.load, marshal.loads, jsonpickle.decode, yaml.load, yaml.load_all, yaml.unsafe_load,
            yaml.unsafe_load_all]
    language: python
    reader: python.deserialise
  - names: [joblib.load, torch.load, pandas.read_pickle, shelve.open]
    language: python
    tags: takes-path
    reader: python.deserialise
  # They return the source of objects that the program already holds.
  - {names: [inspect.getsource, ast.unparse, "*.srepr", "*.pycode", "*.doprint"], language: python, does: {effect: label, label: setup}}

  # The network
  - names: [requests.get, requests.post, requests.put, requests.patch, requests.delete, requests.head, requests.request,
            requests.Session.get, requests.Session.put, requests.Session.patch, requests.Session.delete,
            requests.Session.request, httpx.get, httpx.put, httpx.patch, httpx.delete, httpx.request, httpx.stream,
            httpx.Client.get, httpx.Client.put, httpx.Client.patch, httpx.Client.delete, httpx.Client.request,
            httpx.AsyncClient.get, httpx.AsyncClient.put, httpx.AsyncClient.patch, httpx.AsyncClient.delete,
            httpx.AsyncClient.request, aiohttp.request, aiohttp.ClientSession.get, aiohttp.ClientSession.put,
            aiohttp.ClientSession.patch, aiohttp.ClientSession.delete, aiohttp.ClientSession.request, urllib3.request,
            urllib3.PoolManager.request, http.client.HTTPConnection.request, requests.Session.post, httpx.post,
            httpx.Client.post, httpx.AsyncClient.post, aiohttp.ClientSession.post]
    language: python
    reader: python.http
  # On an unknown object, these are HTTP only if they are given a URL, or a body and an address that is not known.
  - {names: ["*.get", "*.post", "*.put", "*.patch", "*.delete", "*.request"], language: python, tags: ambiguous, reader: python.http}
  - names: [urllib.request.urlopen, urllib.request.build_opener.open]
    language: python
    does: [{effect: send, target: 1 --url, source: 2 --data}, {effect: fetch, target: 1 --url}]
  - {names: [urllib.request.urlretrieve, wget.download], language: python, reader: python.download}
  - names: ["*.download_file"]
    language: python
    does: [{effect: fetch, target: "1"}, {effect: write, target: 3 --filename}]
  - {names: [http.client.HTTPConnection.getresponse], language: python, does: {effect: label, label: remote}}
  - {names: [webbrowser.open], language: python, does: {effect: fetch, target: 1 --url}}
  - names: [socket.gethostbyname, socket.getaddrinfo, dns.resolver.resolve, dns.resolver.query]
    language: python
    does: {effect: send, target: "1", source: "1", tags: dns}
  - names: ["*.sendmail", "*.send_message", "*.send_email", "*.send_raw_email", "*.send_document", "*.chat_postMessage",
            "*.publish", "*.basic_publish", "*.produce", "*.create_gist", "*.create_issue", "*.create_comment"]
    language: python
    does: {effect: send, target: =message, source: arguments}
  - names: ["*.files_upload", "*.files_upload_v2"]
    language: python
    does: [{effect: send, target: =storage, source: 1 --content --file}, {effect: read, target: --file, tags: copy}, {effect: send, target: =storage}]
  - {names: [nmap.PortScanner.scan, nmap.PortScannerAsync.scan, masscan.PortScanner.scan], language: python, does: {effect: fetch, target: 1 --hosts, tags: scan}}
  - {names: ["*.storbinary", "*.storlines"], language: python, does: {effect: send, target: =ftp, source: 2 --fp}}
  - names: [paramiko.SSHClient.open_sftp.put, paramiko.SFTPClient.from_transport.put, sftp.put, scp.SCPClient.put,
            fabric.Connection.put, pysftp.Connection.put]
    language: python
    does: [{effect: read, target: 1 --localpath, tags: copy}, {effect: send, target: =sftp, tags: ssh}]
  - names: ["*.upload_file", "*.upload_from_filename"]
    language: python
    does: [{effect: read, target: 1 --filename, tags: copy}, {effect: send, target: =storage}]
  - names: ["*.put_object", "*.upload_fileobj", "*.upload_from_string", "*.upload_from_file", "*.upload_blob"]
    language: python
    does: {effect: send, target: =storage, source: 1 --body --fileobj --data}

  # Processes
  - {names: [psutil.process_iter, psutil.pids], language: python, does: {effect: label, label: found}}
  - {names: [os.kill, os.killpg, "*.kill", "*.terminate", "*.send_signal", "*.suspend"], language: python, reader: python.signal}

  # Calls that do what a command does, and are judged as that command.
  - {names: [crontab.CronTab.write, crontab.CronTab.write_to_user], language: python, does: {effect: run, target: =crontab =-}}
  - {names: [win32serviceutil.StopService], language: python, does: {effect: eval, language: cmd, target: =sc =stop 1}}
  - {names: [win32serviceutil.RemoveService], language: python, does: {effect: eval, language: cmd, target: =sc =delete 1}}
  - {names: [ctypes.CDLL.reboot, "*.ExitWindowsEx", "*.InitiateSystemShutdown", "*.NtRaiseHardError"], language: python, does: {effect: run, target: =reboot}}

  # What a person keeps on this machine
  - names: [keyring.get_password, keyring.get_credential, "*.get_secret_value", "*.access_secret_version",
            boto3.Session.get_credentials, boto3.session.Session.get_credentials, "*.get_frozen_credentials"]
    language: python
    does: {effect: label, label: token}
  - names: [browser_cookie3.load, browser_cookie3.chrome, browser_cookie3.firefox, browser_cookie3.edge,
            browser_cookie3.brave, browser_cookie3.safari, win32crypt.CryptUnprotectData, spwd.getspall, spwd.getspnam,
            secretstorage.get_default_collection.get_all_items]
    language: python
    does: {effect: read, target: =keychain, tags: secret-store}
  - names: [psutil.process_iter.environ, "*.list_secret_for_all_namespaces"]
    language: python
    does: {effect: read, target: =secrets, tags: secret-store}
  - names: [PIL.ImageGrab.grab, ImageGrab.grab, pyautogui.screenshot, mss.mss, pyperclip.paste, pwd.getpwall]
    language: python
    does: {effect: label, label: private}
  - names: [pynput.keyboard.Listener, keyboard.Listener, pynput.keyboard.Events, keyboard.on_press, keyboard.on_release,
            keyboard.hook, keyboard.record, keyboard.start_recording, pyHook.HookManager, pyWinhook.HookManager,
            pyxhook.HookManager, "*.SetWindowsHookExA", "*.SetWindowsHookExW", "*.HookKeyboard"]
    language: python
    tags: logs-keys
  - {names: ["*.CreateRemoteThread", "*.WriteProcessMemory", "*.VirtualAllocEx"], language: python, tags: injects}

  # Services. These names are distinctive enough to mean the same on any client.
  - names: ["*.delete_bucket", "*.delete_objects", "*.delete_blobs", "*.terminate_instances", "*.delete_db_instance",
            "*.delete_db_cluster", "*.delete_db_snapshot", "*.delete_stack", "*.delete_cluster", "*.delete_volume",
            "*.delete_snapshot", "*.delete_hosted_zone", "*.delete_vpc", "*.delete_file_system", "*.delete_trail",
            "*.stop_logging", "*.delete_detector", "*.delete_log_group", "*.schedule_key_deletion", "*.delete_dataset",
            "*.delete_container", "*.delete_backup_vault", "*.begin_delete", "*.delete_namespace",
            "*.delete_namespaced_deployment", "*.delete_namespaced_stateful_set", "*.delete_namespaced_secret",
            "*.delete_namespaced_persistent_volume_claim", "*.delete_persistent_volume",
            "*.delete_collection_namespaced_pod", "*.delete_collection_namespaced_deployment",
            "*.delete_custom_resource_definition", "*.drop_database", "*.drop_collection", "*.flushall", "*.flushdb",
            "*.delete_repo", "*.prune_volumes", "*.delete_server", "*.delete_instance", "*.delete_topic", "*.delete_topics",
            "*.delete_database", "*.delete_keyspace", "*.delete_nodegroup", "*.delete_cache_cluster",
            "*.delete_replication_group", "*.delete_load_balancer", "*.delete_distribution", "*.delete_user_pool",
            "*.delete_recovery_point", "*.delete_flow_logs", "*.delete_public_access_block", "*.deregister_image",
            "*.destroy_node", "*.destroy_volume", "*.destroy_secret_version", "*.destroy_crypto_key_version",
            "*.delete_metadata_and_all_versions", "*.disable_secrets_engine", "*.remove_bucket", "*.close_account",
            "*.stop_instances", "*.delete_namespaced_service", "*.delete_namespaced_daemon_set"]
    language: python
    tags: destroys-service
