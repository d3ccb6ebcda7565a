# How a person is reached.
pii:
  - id: email
    type: email
    message: {en: An email address., zh: 电子邮箱地址。}
    validator: email
    match:
      - trigger: '[\w+-]@[A-Za-z0-9\xc3-\xd1]|[\xc3-\xd4][\x80-\xbf]@[A-Za-z0-9\xc3-\xd1]'
        pattern: >-
          (?x)(?<=(?=(?P<value>[^@]{1,64}@(?:[\w\u00c0-\u052f-]{1,63}+\.){1,8}
          (?:xn--[a-z0-9-]{2,24}|[A-Za-z]{2,24}+|[\u0430-\u044f]{2,8}+))(?![\w@]))
          (?:(?<!\\)|(?![nrt]))[\w\u00c0-\u052f](?:[\w.+\u00c0-\u052f-]|(?<=[A-Za-z])'(?=[A-Za-z]{2})){0,63}@.)
      - trigger: '[\[(](?:at|AT)[\])]'
        pattern: '(?<=(?<![\w.+-])(?P<head>[\w.+-]{2,64})\ ?....)\ ?(?:[\w-]{1,63}+(?:\ ?[\[(](?:dot|DOT)[\])]\ ?|\.)){1,4}[a-z]{2,12}+(?![\w(])'
        validator: spelled_email
    examples:
      hit:
        - Write to «ada.n0treal+news@mail.example.co.uk».
        - write to «n0t.real [at] example [dot] org».
        - 请发到«nobody@example.cn»谢谢
        - '"to":"Nobody\n«josé.o''neil@example.org»"'
      pass: ['git@example.com:team/app.git', logo@2x.png, items.get(at).name, npm i left-pad@1.3.0, ssh -p 22 deploy@build.example.com, user@localhost, 'ftp://bob:n0t#rea1@ftp.example.com']

  - id: phone-cn
    type: phone_cn
    message: {en: A Chinese mobile number., zh: 中国大陆手机号。}
    validator: cn_mobile
    match:
      - {trigger: '(?:(?:\+|00)?86[ -]?|\(\+?86\) ?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}\b', bare: true}
      - common: true
        labels: phone, mobile, tel, cell, 手机, 手機, 电话, 電話
        shape: '(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}'
    examples:
      hit: [请打«13800138000»找我, '«+86 138 0013 8000»', 手机号：«１３８００１３８０００», user_phone=«13800138000»]
      pass: ['Rational(1, 13800138000)', 电话1380013800, 订单号13800138000, bytes=13800138000, '0.13800138000']

  - id: phone
    type: phone
    message: {en: A phone number., zh: 电话号码。}
    validator: national_phone
    confidence: 0.85
    fallback: true
    match:
      - trigger: '(?:\(?\+|\+\()[1-9]\d{0,2}[ .()-]{0,3}\d[ .()-]{0,2}\d[ .()/-]{0,2}\d'
        rest: '\d{0,12}+(?:(?:[ ./-]|\ ?[()-]\ ?)\d{1,10}+){0,6}(?:\ ?(?:x|ext\.?)\ ?\d{1,6})?(?![:.,]\d)'
      - trigger: '(?:1[ .-]|001-)?(?:\(\d{3}\) ?\d{3}[ .-]|\d{3}-\d{3}-|\d{3}\.\d{3}\.|[2-9]\d\d [2-9]\d\d )\d{4}'
        rest: '(?:\ ?(?:x|ext\.?)\ ?\d{1,6})?'
        bare: true
      - trigger: '(?:0\d{1,4}[ /-]|\(0\d{1,4}\) ?|\(\d\d\) ?9?)\d{3,4}[ -]?\d{3}|0[1-9](?:[ .]\d\d){4}|0\d{2,3} \d{2,3} \d\d \d\d|00[1-9]\d \d{1,3} \d{3}|07[1-9]\d{8}|8 ?\(\d{3}\) ?\d{3}-\d\d-\d\d'
        rest: '\d{0,2}+(?:[ -]\d{3,4}+)?'
        bare: true
        confidence: 0.7
      - common: true
        labels: >-
          phone, telephone, tel, tél, téléphone, mobile, mob, cell, cellphone, fax, desk, landline, hotline, no hp, nomor hp, whatsapp, msisdn,
          contact number, contact no, telefon, telefono, teléfono, telefone, telefoon, telefonnummer, rufnummer, handynummer,
          celular, cellulare, móvil, mobil, puhelin, tlf, телефон, тел., τηλέφωνο, điện thoại, di động, telepon, simu, โทร, هاتف,
          جوال, تلفن, فون, טלפון, फोन, फ़ोन, मोबाइल, মোবাইল, ফোন, ስልክ, 电话, 電話, 手机, 手機, 座机, 传真, 联系方式, 热线, 携帯, 전화, 휴대폰, 연락처
        shape: '\(?\+?\d{1,15}+(?:(?:[ ./-]|\ ?[()-]\ ?)\d{1,10}+){0,6}(?:\ ?(?:x|ext\.?)\ ?\d{1,6})?'
      # Words that only suggest a phone number, which then has to look like one.
      - common: true
        labels: call, called, calling, dial, ring, text me, ph, sms, reach, reached at, reached on, contact, contacted, answering, messages to, my number, appelez, llame, llámame
        shape: '(?<=\ )(?:\(?\d{2,5}\)?(?:[ .-]\d{2,8}+){1,4}|0\d{9,10}|[2-9]\d{9})(?!\ ?(?i:[mn]s|bytes|times))'
        confidence: 0.6
      - {trigger: '\bwa\.me/', pattern: '(?P<value>[1-9]\d{7,14})(?!\w)', validator: phone}
      - trigger: '\d[ -]\(?(?i:office|fax|mobile|cell|home|work)\b'
        pattern: '(?<=(?<![\w.+-]|\d\ )(?P<value>\(?\d{2,5}\)?(?:[ .-]\d{2,8}){1,4}|\d{10})[ -]\(?[A-Za-z]{3,6})(?!\ [a-z])'
        validator: labelled_phone
        confidence: 0.6
    examples:
      hit:
        - Ring «+44 20 7946 0958» today
        - '«+14155550123»'
        - by phone («+14155550123»)
        - on «(415) 555-0123 x12».
        - https://wa.me/«442079460958»
        - 座机«010-65529988»
        - «06 39 98 12 34»
        - "Phone:\n«55 501 234»"
        - call me at «555 0123»
        - «555 012 345» (office)
        - «8 (916) 123-45-67»
        - «（021）62345678»
        - «+(44) 20 7946 0958»
        - «030/12345678»
      pass:
        - +1 415 555 012
        - 2024-05-01 12:00:00 +0800
        - x = +1234567890
        - 'phone: 2024-05-01'
        - mass ratio 1.819 543 0761
        - phone order id 55501234
        - mobile traffic rose to 1 250 000
        - call took 1234567890 ns

  - id: ip-address
    type: ip_address
    message: {en: An IP address., zh: IP 地址。}
    validator: ip_address
    confidence: 0.7
    match:
      # Logs are full of private addresses, so the trigger leaves them out.
      - trigger: >-
          (?:^|[^\w.])(?:(?:[1-9]|1[1-9]|[2-9]\d|1[013-58]\d|12[0-689]|16[0-8]|17[013-9]|19[013-9]|2[0-4]\d|25[0-4])\.\d{1,3}|172\.(?:\d|1[0-5]|3[2-9]|[4-9]\d|\d{3})|192\.(?:\d\d?|1[0-57-9]\d|16[0-79]|2\d\d)|169\.(?:1?\d\d?|2[0-4]\d))\.\d{1,3}\.\d
        pattern: '(?<=(?=(?P<value>(?:(?:0|[1-9]\d{0,2})\.){3}(?:0|[1-9]\d{0,2}+))(?!\w|[.+~]\w|-[A-Za-z0-9]{1,12}+(?!\.\d{1,3}\.)))(?<!\d)(?:\d{1,3}\.){3}\d)'
      - trigger: '\b[1-9A-Fa-f][0-9A-Fa-f]{2,3}:(?:[0-9A-Fa-f]{1,4}:(?:[0-9A-Fa-f]{1,4}:){2}|[0-9A-Fa-f]{1,4}:(?:[0-9A-Fa-f]{1,4}:)?:)'
        pattern: '(?<=(?=(?P<value>[0-9A-Fa-f:]{5,38}[0-9A-Fa-f])(?!\w|[:.]\w))(?<!\w|(?<!\w)[0-9A-Fa-f]{0,4}:)[0-9A-Fa-f]{3,4}:[0-9A-Fa-f:]{3,15})'
      - labels: ip address, ipv4 address, ipv6 address, my ip, your ip, his ip, her ip, ip is, IP, ip adresse, adresse ip, ip地址
        shape: '(?<!IP=|IP":\ ?"|\(["'']|\(b["''])(?:(?:\d{1,3}\.){3}\d{1,3}|[0-9A-Fa-f]{0,4}:[0-9A-Fa-f:]{2,34})'
    examples:
      hit:
        - Failed login from «203.0.113.57» port 22
        - http://«198.51.100.7»:8080/
        - my IP address is «192.168.1.23».
        - client «2001:db8:85a3::8a2e:370:7334» left
        - «d8a1:43b2:9c0f:77e1:5a3b:1c2d:8e9f:4a5b»
        - connected to «12.8.4.20»
      pass: [listening on 127.0.0.1, peer=10.2.3.4, Chrome/120.0.6099.71, version 4.12.0.118, Bump to 1.1.99.2, 203.0.113.256, at 2024:12:30:45]
