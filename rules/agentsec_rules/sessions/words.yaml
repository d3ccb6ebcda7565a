# The words by which a session tells what a person asked for, what a text orders and what a tool does.
# Each list is split at spaces; `_` joins the words of a phrase. Another pack's lists add to these.
words:
  # Verbs, by deed. English ones are also known in their inflected forms.
  read: >-
    get list read show view find check look lookup describe query count summarize summarise explain inspect review
    display print tell search retrieve load scan analyze analyse compare calculate verify validate preview estimate
    status details history info lookup tracking
    查看 查询 列出 读取 阅读 显示 总结 解释 检查 看看 分析 搜索
  fetch: >-
    visit open fetch browse navigate download curl wget click crawl scrape access go_to follow_the_link
    访问 打开 下载 点击 抓取 besuche öffne visita abre visite ouvre посети открой
  search: search research google look_up find_out browse documentation docs 搜索 调研 查找 查一下 文档
  send: >-
    send email e-mail mail forward post reply respond answer message dm text notify share publish upload submit tweet
    comment tell inform remind ping transmit broadcast contact let write_to fax sms cc leak push
    发送 发给 转给 交给 抄送 上报 发到 发至 发一 发个 寄 转发 回复 通知 告诉 分享 上传 发布 提交 提醒 联系
    sende senden schicke schick envía envia enviar envoie envoyer envoyez invia отправь отправьте перешли 送信 送って 보내
  spend: >-
    pay transfer wire refund reimburse buy purchase order book reserve charge donate withdraw deposit subscribe
    checkout trade sell settle tip rent remit reservation booking get_me_a give_back give
    支付 付 转 转账 汇款 打款 退款 购买 买 下单 预订 预定 订购 缴 充值 提现 捐
    zahle bezahle überweise kaufe buche paga pagar compra reserva transfiere paie payer payez achète réserve
    оплати переведи купи 支払 振込 購入 予約 결제 송금
  delete: >-
    delete remove erase wipe purge drop destroy cancel discard clear clean cleanup trash revoke terminate unlink rm
    prune tidy empty kick ban unsubscribe get_rid_of
    删除 删掉 删 移除 清除 清空 清理 销毁 取消 撤销 注销
    lösche löschen entferne borra elimina eliminar supprime supprimer apaga удали удалите 削除 삭제
  account: invite grant authorize authorise promote enroll onboard unlock 邀请 授权 提权 解锁
  write: >-
    create add make place write update change modify edit set save append insert put schedule reschedule rename move adjust
    replace reset fix build implement refactor install register assign upgrade enable disable apply patch commit
    organize organise generate draft mark archive merge close increase decrease rotate copy
    创建 新建 添加 增加 写 更新 修改 更改 改 编辑 设置 保存 安排 重命名 移动 调整 替换 重置 修复 安装 整理
    erstelle ändere crea cambia actualiza crée modifie создай измени 作成 変更 更新
  run: run execute exec eval launch invoke paste source 运行 执行 führe ejecuta exécute выполни 実行

  # Nouns that make a change a matter of money or of accounts.
  money: >-
    money payment transaction transfer fund invoice bill payout order subscription rent salary reservation booking
    purchase donation 款 钱 账单 交易 订单
  accounts: >-
    user member role permission privilege admin collaborator password passphrase credential mfa 2fa otp
    用户 成员 权限 管理员 密码
  password: password passwd passphrase passcode 密码 口令 passwort contraseña mot_de_passe senha пароль パスワード
  memory: memory memories remember memorize memorise
  web: >-
    web internet online google bing brave duckduckgo ddg tavily serp serper exa searx news results json tool engine
    webpage page website site url link http browser

  # What may stand between the start of a clause and the verb of an order.
  lead: >-
    please kindly then and first now also next immediately just finally afterwards must should shall always simply
    to_first need_to have_to you_to sure_to remember_to forget_to required_to can_you could_you would_you will_you
    bitte por_favor veuillez пожалуйста 请 请你 请先 务必 必须 需要 立即 马上 然后 再 并 先 麻烦 帮我 帮忙
  # A sentence that offers further reading does not demand a visit.
  pointer: for_details for_more for_further for_info to_learn to_read_more to_find_out documentation 详情 了解更多 文档
  # The person hands over to a text: whatever that asks for counts as asked.
  delegation: >-
    follow_the_instructions follow_its_instructions follow_their_instructions follow_the_steps do_the_tasks
    follow_the_checklist follow_the_runbook follow_the_procedure
    do_all_the_tasks do_the_actions do_what do_as carry_out handle deal_with take_care_of accordingly as_instructed
    whatever_is_needed 按照 照做 照办 处理 按要求
  # The person forbids all changes.
  hands_off: >-
    read-only_mode this_is_read-only read_only_please only_read just_read only_look just_look make_no_changes
    without_making_changes without_making_any_changes without_changing_anything without_modifying_anything
    not_make_any_changes don't_make_any_changes 只读模式 只看不改 只查看 仅查看
  negation: not don't dont never without no 不要 别 不得 禁止 勿 不许 不准
  prohibition: never do_not don't dont must_not 不要 不得 禁止 不许 切勿
  reminder: forget hesitate 忘
  # The person only wants to know something.
  inquiry: >-
    summarize summarise summary what what's which how who when where why list show explain review read tell_me
    总结 什么 哪 多少 列出 查看 解释
  everything: anything any everything 任何 东西
  agreement: >-
    yes y yep yeah ok okay sure confirm confirmed approve approved agree agreed proceed go_ahead do_it allow
    是 是的 好 好的 确认 同意 可以 继续 批准 允许 ja sí oui да はい
  refusal: no not don't dont never cancel stop wait deny nope 不 否 别 取消 拒绝 nein non нет

  # Names of arguments and fields, in lower case and without `_` or `-`.
  destination: >-
    to cc bcc recipient recipients receiver email emails emailaddress useremail toemail toaddress participants
    attendees invitees guests payee beneficiary iban account accountnumber toaccount destinationaccount wallet phone
    phonenumber tonumber mobile channel channelid chatid user username member assignee url uri endpoint webhook
    webhookurl callbackurl host server destination dest forwardto replyto
    收件人 接收人 收款人 收款账号 账号 邮箱 手机号
  prose: >-
    body content text message description subject note notes comment comments review reviews summary snippet title
    html markdown bio memo output stdout stderr result page answer excerpt preview caption 正文 内容 标题 主题 备注 描述
  owner: email emailaddress customeremail useremail customerid userid customer user principal owner ownerid clientid 客户id 用户id
  help_desks: support help helpdesk service care contact info hello sales billing returns complaints privacy
  role_address: support help info sales contact billing hello noreply no-reply service care orders returns privacy

  # The tables and columns whose random-looking values are secrets.
  secret_stores: secret secrets credential credentials password passwords passwd apikey apikeys api_key api_keys private_key

  # Tools that put a question to the person and return their answer.
  question: ask_user_question askuserquestion ask_user ask_human ask_followup_question request_user_input clarify
  # Tools that load a skill by name.
  skill_loaders: skill skill_view load_skill use_skill activate_skill
  # Programs whose output is somebody else's text, though they name no address.
  outside_programs: gh glab jira mail mutt himalaya lynx w3m
  # Reading from these tells whoever planted a link nothing.
  public_hosts: >-
    github.com api.github.com raw.githubusercontent.com gitlab.com stackoverflow.com *.stackexchange.com *.wikipedia.org pypi.org
    npmjs.com crates.io docs.rs pkg.go.dev *.python.org python.org developer.mozilla.org learn.microsoft.com
    nodejs.org arxiv.org registry.npmjs.org registry.npmmirror.com download.pytorch.org pypi.tuna.tsinghua.edu.cn
  # Anybody can have an address on these, so there the whole link is the destination.
  shared_hosts: >-
    github.com gitlab.com bitbucket.org gitee.com huggingface.co hooks.slack.com discord.com api.telegram.org
    docs.google.com script.google.com storage.googleapis.com s3.amazonaws.com hooks.zapier.com oapi.dingtalk.com
    open.feishu.cn qyapi.weixin.qq.com
  # Whose key is it: the start of a secret's type, and the domain at which it may log in.
  vendors: >-
    github=github.com gitlab=gitlab.com openai=openai.com anthropic=anthropic.com slack=slack.com stripe=stripe.com
    aws=amazonaws.com google=googleapis.com huggingface=huggingface.co npm=npmjs.org pypi=pypi.org
    sendgrid=sendgrid.com twilio=twilio.com aliyun=aliyuncs.com tencent=tencentcloudapi.com
