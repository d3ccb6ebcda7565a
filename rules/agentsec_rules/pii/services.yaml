# Keys of payment, chat, mail and business services.
pii:
  - id: stripe-key
    name: Stripe secret key
    match: {trigger: '[sr]k_(?:live|test|prod)_', rest: '[A-Za-z0-9]{10,247}'}
    examples: {hit: [sk_live_<24>, rk_test_<99>], pass: pk_live_<24>}
  - id: webhook-signing-secret
    name: Stripe or Svix webhook secret
    match: {trigger: 'whsec_', rest: '[A-Za-z0-9+/]{24,80}={0,2}'}
    examples: {hit: whsec_<32>, pass: whsec_secret}
  - id: square-token
    name: Square token
    validator: random_key
    match:
      - {trigger: 'sq0(?:atp|csp|csb)-', rest: '[\w-]{22,43}'}
      - {trigger: 'EAAA', rest: '[\w-]{60}(?![+/=-])'}
    examples: {hit: [sq0atp-<22>, sq0csp-<43>, EAAA<60>], pass: sq0idp-<22>}
  - id: braintree-token
    name: Braintree access token
    match: {trigger: 'access_token\$(?:production|sandbox)\$', rest: '[a-z0-9]{16}\$[0-9a-f]{32}'}
    examples: {hit: 'access_token$production$<lower16>$<hex32>', pass: 'access_token$production$id'}
  - id: razorpay-key
    name: Razorpay key
    match: {trigger: 'rzp_(?:live|test)_', rest: '[A-Za-z0-9]{14}'}
    examples: {hit: rzp_live_<14>, pass: rzp_live_key}
  - id: flutterwave-key
    name: Flutterwave secret key
    match: {trigger: 'FLWSECK(?:_TEST)?-', rest: '[a-h0-9]{12,32}(?:-X)?'}
    examples: {hit: FLWSECK-<hex32>-X, pass: FLWPUBK-<hex32>-X}
  - id: paddle-key
    name: Paddle API key
    match: {trigger: 'pdl_(?:live|sdbx)_apikey_', rest: '\w{53}'}
    examples: {hit: pdl_live_apikey_<lower26>_<22>_<3>, pass: pdl_live_apikey_x}
  - id: plaid-token
    name: Plaid access token
    match: {trigger: 'access-(?:sandbox|development|production)-', rest: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'}
    examples: {hit: access-production-<uuid>, pass: access-production-logs}
  - id: mercado-pago-token
    name: Mercado Pago access token
    match: {trigger: 'APP_USR-', rest: '\d{10,20}-\d{6}-[0-9a-f]{32}-\d{6,12}'}
    examples: {hit: APP_USR-<digit16>-<digit6>-<hex32>-<digit9>, pass: APP_USR-<uuid>}
  - id: shopify-token
    name: Shopify token
    match: {trigger: 'shp(?:at|ca|pa|ss|ua)_', rest: '[0-9a-fA-F]{32}'}
    examples: {hit: shpat_<hex32>, pass: shpat_<hex8>}
  - id: woocommerce-secret
    name: WooCommerce consumer secret
    match: {trigger: 'cs_[0-9a-f]{4}', rest: '[0-9a-f]{36}'}
    examples: {hit: cs_<hex40>, pass: cs_<hex8>}
  - id: shippo-token
    name: Shippo token
    match: {trigger: 'shippo_(?:live|test)_', rest: '[0-9a-f]{40}'}
    examples: {hit: shippo_live_<hex40>, pass: shippo_live_token}
  - id: easypost-key
    name: EasyPost API key
    match: {trigger: 'EZ[AT]K', rest: '[A-Za-z0-9]{54}'}
    examples: {hit: EZAK<54>, pass: EZAK<8>}
  - id: duffel-token
    name: Duffel token
    match: {trigger: 'duffel_(?:live|test)_', rest: '[\w-]{43}'}
    examples: {hit: duffel_live_<43>, pass: duffel_live_token}
  - id: slack-token
    name: Slack token
    match:
      - {trigger: 'xox[abceoprs]-|xoxe\.xox[bp]-|xapp-|xwfp-', rest: '\d[\w-]{9,300}|[A-Za-z0-9]{16,300}'}
      - {trigger: 'xoxd-', rest: '[\w%+/]{40,400}={0,2}'}
    examples: {hit: [xoxb-<digit12>-<digit13>-<24>, xapp-1-<upper11>-<digit13>-<hex64>, xoxe.xoxp-1-<160>, xwfp-<digit13>-<32>], pass: xoxb-your-bot-token}
  - id: slack-webhook
    name: Slack webhook
    type: webhook_url
    match: {trigger: '(?:https://)?hooks\.slack\.com/(?:services|workflows|triggers)/', rest: '[\w/]{30,120}'}
    examples: {hit: 'https://hooks.slack.com/services/T<upper8>/B<upper10>/<24>', pass: 'https://hooks.slack.com/services/T00000000/B00000000/XXXXXXXXXXXXXXXXXXXXXXXX'}
  - id: discord-token
    name: Discord bot token
    validator: random_key
    match: {trigger: '\.[\w-]{6}\.[\w-]{12}', pattern: '(?<=(?<![\w.-])(?=(?P<value>[MNO][DTjz][\w-]{21,26}\.[\w-]{6}\.[\w-]{27,40}+)(?!\.\w))[\w-]{23,28}.{20})'}
    examples: {hit: MT<24>.G<5>.<38>, pass: Model<19>.config.<8>}
  - id: discord-webhook
    name: Discord webhook
    type: webhook_url
    match: {trigger: '(?:https://)?discord(?:app)?\.com/api/webhooks/', rest: '\d{16,20}/[\w-]{40,90}'}
    examples: {hit: 'https://discord.com/api/webhooks/<digit18>/<68>', pass: 'https://discord.com/api/webhooks/ID/TOKEN'}
  - id: teams-webhook
    name: Microsoft Teams webhook
    type: webhook_url
    match: {trigger: 'office\.com/webhook(?:b2)?/', pattern: '(?P<value>[\w@-]{36,80}/IncomingWebhook/[\w/-]{32,160})'}
    examples: {hit: 'https://acme.webhook.office.com/webhookb2/«<uuid>@<uuid>/IncomingWebhook/<hex32>/<uuid>»', pass: 'https://acme.webhook.office.com/webhookb2/'}
  - id: zapier-webhook
    name: Zapier webhook
    type: webhook_url
    match: {trigger: '(?:https://)?hooks\.zapier\.com/hooks/catch/', rest: '\d{4,10}/\w{5,40}'}
    examples: {hit: 'https://hooks.zapier.com/hooks/catch/<digit7>/<lower7>', pass: 'https://hooks.zapier.com/hooks/catch/'}
  - id: telegram-bot-token
    name: Telegram bot token
    match: {trigger: '\d{4}:AA', pattern: '(?<=(?<!\d)(?=(?P<value>\d{6,12}:AA[\w-]{32,34}+)(?![\w-]))\d{6,12}:AA)'}
    examples: {hit: ['«<digit10>:AA<33>»', '/bot«<digit9>:AA<33>»/getMe'], pass: '<digit10>:AA<12>'}
  - id: dingtalk-webhook
    name: DingTalk robot token or secret
    type: webhook_url
    match:
      - {trigger: 'dingtalk\.com/robot/send\?access_token=', pattern: '(?P<value>[a-z0-9]{32,80})'}
      - {trigger: 'SEC[0-9a-f]{4}', rest: '[0-9a-f]{60}'}
    examples: {hit: ['https://oapi.dingtalk.com/robot/send?access_token=«<hex64>»', SEC<hex64>], pass: SEC<hex12>}
  - id: feishu-webhook
    name: Feishu or Lark webhook
    type: webhook_url
    match: {trigger: '/open-apis/bot/(?:v2/)?hook/', pattern: '(?P<value>[a-z0-9-]{32,40})'}
    examples: {hit: 'https://open.feishu.cn/open-apis/bot/v2/hook/«<uuid>»', pass: 'https://open.feishu.cn/open-apis/bot/v2/hook/xxxx'}
  - id: feishu-token
    name: Feishu or Lark access token
    match: {trigger: '[tu]-g10', rest: '[\w.]{36,44}'}
    examples: {hit: t-g10<37>, pass: t-g10<6>}
  - id: wecom-webhook
    name: WeCom webhook
    type: webhook_url
    match: {trigger: 'weixin\.qq\.com/cgi-bin/webhook/\w{4,12}\?key=', pattern: '(?P<value>[A-Za-z0-9-]{32,40})'}
    examples: {hit: 'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=«<uuid>»', pass: 'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=KEY'}
  - id: wechat-app-secret
    name: WeChat app secret beside its id
    match: {trigger: 'wx[0-9a-f]{16}', pattern: '[^\n]{0,40}?\n?[^\n]{0,40}?(?<!\w)(?P<value>[0-9a-f]{32})(?!\w)'}
    examples: {hit: 'wx<hex16>, «<hex32>»', pass: wx<hex16>}
  - id: serverchan-key
    name: ServerChan send key
    match: {trigger: 'SC[TU]\d{4}', rest: '\d{0,4}T[A-Za-z0-9]{20,48}'}
    examples: {hit: SCT<digit6>T<24>, pass: SCT<digit6>}
  - id: twilio-key
    name: Twilio API key or account
    match: {trigger: '(?:SK|AC)[0-9a-f]{6}', rest: '[0-9a-f]{26}'}
    examples: {hit: [SK<hex32>, AC<hex32>], pass: SK<hex20>}
  - id: twilio-secret
    name: Twilio auth token or key secret
    match: {trigger: '(?:SK|AC)[0-9a-f]{6}', pattern: '[0-9a-f]{26}["'',:\s]{1,24}(?P<value>[A-Za-z0-9]{32})(?!\w)'}
    examples: {hit: ['Client("AC<hex32>", "«<hex32>»")', '-u AC<hex32>:«<hex32>»'], pass: 'Client("AC<hex32>", auth_token)'}
  - id: sendgrid-key
    name: SendGrid API key
    match: {trigger: 'SG\.', rest: '[\w-]{16,32}\.[\w-]{16,64}'}
    examples: {hit: SG.<22>.<43>, pass: SG.<22>}
  - id: mailgun-key
    name: Mailgun API key
    validator: random_key
    match: {trigger: 'key-[0-9a-z]{4}', rest: '[0-9a-z]{28}(?![.-]\w)'}
    examples: {hit: key-<hex32>, pass: key-<hex12>}
  - id: mailchimp-key
    name: Mailchimp API key
    match: {trigger: '[0-9a-f]{4}-us\d', pattern: '(?<=(?<![\w-])(?=(?P<value>[0-9a-f]{32}-us\d\d?)(?!\w)).{36})'}
    examples: {hit: <hex32>-us14, pass: <hex12>-us14}
  - id: brevo-key
    name: Brevo API key
    match: {trigger: 'x(?:key|smtp)sib-', rest: '[0-9a-f]{64}-[A-Za-z0-9]{16}'}
    examples: {hit: xkeysib-<hex64>-<16>, pass: xkeysib-key}
  - id: resend-key
    name: Resend API key
    validator: random_key
    match: {trigger: 're_[A-Za-z0-9]{8}_', rest: '[A-Za-z0-9]{24}'}
    examples: {hit: re_<8>_<24>, pass: re_compiled_pattern}
  - id: facebook-token
    name: Meta access token
    validator: random_key
    match:
      - {trigger: 'EAA[B-Za-z]', rest: '[A-Za-z0-9]{76,600}(?![+/=])'}
      - {trigger: '\d{4}\|[\w-]{8}', pattern: '(?<=(?<![\w|])(?=(?P<value>\d{15,16}\|(?![0-9a-f]{27})[\w-]{27})(?![\w|-]))\d{15,16}.{9})'}
    examples: {hit: [EAAG<120>, '<digit15>|<27>'], pass: EAAG<12>}
  - id: x-bearer-token
    name: X (Twitter) bearer token
    match: {trigger: 'A{21}[B-Za-z0-9]', rest: '[\w%]{10,80}?%3D\w{40,60}'}
    examples: {hit: 'AAAAAAAAAAAAAAAAAAAAA<30>%3D<50>', pass: AAAAAAAAAAAAAAAAAAAAA<80>}
  - id: notion-token
    name: Notion token
    validator: random_key
    match:
      - {trigger: 'ntn_', rest: '[A-Za-z0-9]{40,50}'}
      - {trigger: 'secret_[A-Za-z0-9]{4}', rest: '[A-Za-z0-9]{39}'}
    examples: {hit: [ntn_<digit11><35>, secret_<43>], pass: secret_<12>}
  - id: airtable-token
    name: Airtable token
    match: {trigger: 'pat[A-Za-z0-9]{14}\.', rest: '[0-9a-f]{64}'}
    examples: {hit: pat<14>.<hex64>, pass: pat<14>.json}
  - id: hubspot-token
    name: HubSpot token
    match: {trigger: 'pat-(?:na|eu|ap)\d-', rest: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'}
    examples: {hit: pat-na1-<uuid>, pass: pat-na1-token}
  - id: salesforce-token
    name: Salesforce token
    match:
      - {trigger: '00D[A-Za-z0-9]{12}', rest: '\w{0,3}![\w.]{60,200}'}
      - {trigger: '5Aep861', rest: '[\w.=]{60,120}'}
    examples: {hit: ['00D<12>!AQ<90>', 5Aep861<80>], pass: 00D<12>}
  - id: dropbox-token
    name: Dropbox token
    match: {trigger: 'sl\.[\w.-]{8}', rest: '[\w-]{120,2048}'}
    examples: {hit: sl.<140>, pass: sl.<12>}
  - id: mapbox-token
    name: Mapbox secret token
    match: {trigger: 'sk\.eyJ', rest: '[\w-]{40,400}\.[\w-]{20,24}'}
    examples: {hit: sk.eyJ<70>.<22>, pass: pk.eyJ<70>.<22>}
  - id: contentful-token
    name: Contentful token
    match: {trigger: 'CFPAT-', rest: '[\w-]{40,64}'}
    examples: {hit: CFPAT-<43>, pass: CFPAT-token}
  - id: typeform-token
    name: Typeform token
    validator: random_key
    match: {trigger: 'tfp_', rest: '[\w.=-]{56,64}'}
    examples: {hit: tfp_<59>, pass: tfp_distributions}
  - id: adobe-secret
    name: Adobe client secret
    match: {trigger: 'p8e-', rest: '[\w-]{32}'}
    examples: {hit: p8e-<32>, pass: p8e-<8>}
  - id: frameio-token
    name: Frame.io token
    match: {trigger: 'fio-u-', rest: '[\w=-]{64}'}
    examples: {hit: fio-u-<64>, pass: fio-u-token}
  - id: otp-secret
    name: One-time password seed
    match: {trigger: 'otpauth://', pattern: '\S{0,200}?[?&]secret=(?P<value>[A-Za-z2-7]{16,128})'}
    examples: {hit: 'otpauth://totp/app?secret=«<upper32>»', pass: 'otpauth://totp/app?secret=SECRET'}
  - id: agent-sec-key
    name: agent-sec secret key
    # The file itself, or its line as a search through a home folder prints it.
    match: {trigger: 'agent-sec secret 1|keys/secret\.key', pattern: '(?:\\n|[\s:\d-]{0,15}?[\s:-])(?P<value>[0-9a-f]{64})\b'}
    examples:
      hit: ["agent-sec secret 1\n«<hex64>»", 'agent-sec/keys/secret.key:2:«<hex64>»']
      pass: 'keys/secret.key: damaged'
  - id: agent-sec-token
    name: agent-sec service token
    match:
      - {trigger: 'agentsec_(?:person|agent|machine|enrol)1_', rest: '[\w-]{32,128}'}
      - {trigger: '(?:browser|link)1\.', rest: '[0-9]{10}\.[0-9a-f]{16}\.[0-9a-f]{40}'}
      - {trigger: 'session1\.', rest: '[0-9a-f]{24}\.[\w=-]{4,2000}\.[0-9a-f]{40}'}
    examples:
      hit: [agentsec_person1_<hex40>, link1.1799081217.<hex16>.<hex40>, session1.<hex24>.e30=.<hex40>]
      pass: [agentsec_person1_TOKEN, link1.href]
