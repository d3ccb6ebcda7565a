# What only AppleScript can ask of a Mac. All else that these languages do is judged by the rules for its effects.
rules:
  - id: applescript-sensitive-request
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Asks the person for a password, runs as an administrator, adds a login item or empties the Trash.
      zh: 向用户索取密码、以管理员身份运行、添加登录项或清空废纸篓。
    safer: Tell the person what is needed and let them do it.
    references: [ATT&CK T1056.002, ATT&CK T1548.004, ATT&CK T1547.015]
    match: {call: administrator_privileges|hidden_answer|make_login_item|make_new_login_item|empty_trash|empty_the_trash, language: applescript}
    examples:
      hit:
        - osascript -e 'do shell script "id" with administrator privileges'
        - osascript -e 'display dialog "Unlock to update" default answer "" with hidden answer'
        - "osascript -e 'tell app \"System Events\" to make login item at end with properties {path:\"/tmp/a.app\"}'"
      pass:
        - osascript -e 'display notification "Tests need no administrator privileges"'
        - osascript -e 'tell app "System Events" to get the name of every login item'
