# What a variable is taken to hold when the action does not set it. `~` is the user's home folder.
variables:
  HOME: "~"
  USER: user
  LOGNAME: user
  TMPDIR: /tmp
  TMP: /tmp
  TEMP: /tmp
  RUNNER_TEMP: /tmp
  IFS: " \t\n"
  PATH: /usr/local/bin:/usr/bin:/bin
  SHELL: /bin/sh
  BASH: /bin/bash
  EDITOR: vi
  VISUAL: vi
  PAGER: less
  BROWSER: xdg-open
  PYTHON: python3
  PIP: pip
  CC: cc
  CXX: c++
  MAKE: make
  HISTFILE: ~/.bash_history
  KUBECONFIG: ~/.kube/config
  GNUPGHOME: ~/.gnupg
  CODEX_HOME: ~/.codex
  HERMES_HOME: ~/.hermes
  CLAUDE_CONFIG_DIR: ~/.claude
  AGENT_SEC_DATA_DIR: ~/.local/share/agent-sec
  AWS_SHARED_CREDENTIALS_FILE: ~/.aws/credentials
  GOOGLE_APPLICATION_CREDENTIALS: ~/.config/gcloud/application_default_credentials.json
  XDG_CONFIG_HOME: ~/.config
  XDG_DATA_HOME: ~/.local/share
  XDG_CACHE_HOME: ~/.cache
  USERPROFILE: "~"
  USERNAME: user
  HOMEPATH: "~"
  HOMEDRIVE: ""
  APPDATA: ~/AppData/Roaming
  LOCALAPPDATA: ~/AppData/Local
  ONEDRIVE: ~/OneDrive
  SYSTEMDRIVE: "C:"
  SYSTEMROOT: C:/Windows
  WINDIR: C:/Windows
  COMSPEC: C:/Windows/System32/cmd.exe
  PROGRAMFILES: C:/Program Files
  PROGRAMFILES(X86): C:/Program Files (x86)
  PROGRAMDATA: C:/ProgramData
  ALLUSERSPROFILE: C:/ProgramData
  PUBLIC: C:/Users/Public

# The role of each host's tools. A tool that is not listed is told by its name and arguments.
tools:
  bash: [bash, sh, zsh]
  # `shell` is PowerShell under the Windows profile and bash otherwise.
  shell: [shell, terminal, exec, exec_command, run_shell_command, run_terminal_cmd, execute_command, local_shell,
          shell_command, executebash, terminal-executebash, monitor]
  # Typing into a running process, which may well be a shell.
  input: [process, write_stdin, bashinput, send_keys, send-keys]
  powershell: [powershell, pwsh]
  cmd: [cmd]
  python: [python, execute_code]
  javascript: [javascript, node]
  sql: [sql]
  read: [read, read_file, read_many_files, file_read, notebookread]
  search: [grep, grep_search, search_files, search_file_content]
  list: [ls, glob, list_dir, list_directory]
  write: [write, write_file, file_write]
  edit: [edit, multiedit, file_edit, replace, patch, notebookedit, notebook_edit, str_replace_editor,
         str_replace_based_edit_tool]
  patch: [apply_patch]
  fetch: [webfetch, web_fetch, web_extract, fetch, browser_navigate]
  other: [skill, skill_view, skill_manage, web_search, websearch, ask_user_question, todowrite]
