# Cards and accounts.
pii:
  - id: credit-card
    type: credit_card
    message: {en: A payment card number., zh: 银行卡号。}
    validator: card
    match:
      - {trigger: '(?:[3-6]\d|2[2-7])\d{11,14}\b|62\d{15,17}\b', bare: true, confidence: 0.85}
      - {trigger: '[2-689]\d{3}[ .-](?:\d{4}[ .-]\d{4}[ .-]\d|\d{6}[ .-]\d)', rest: '\d{0,4}+(?:[ -]\d{1,4}+(?!/))?', bare: true}
      - {trigger: '%B\d{4}', pattern: '(?<=(?=(?P<value>\d{13,19})\^)\d{4})'} # A magnetic stripe.
      - common: true
        labels: >-
          card, creditcard, debitcard, cc, ccn, pan, visa, mastercard, amex, american express, maestro, discover, diners, jcb,
          unionpay, credit, debit, payment, kreditkarte, kartennummer, carte, tarjeta, cartão, carta, карта, карты, 卡, カード, 카드
        shape: '\d{12,19}|\d{4,6}(?:[ .-]{1,3}\d{1,13}+(?!/)){1,4}'
    examples:
      hit:
        - Charge «4111 1111 1111 1111» 12/29
        - «378282246310005»
        - '%B«4111111111111111»^NOBODY/A^2904101'
        - 卡号«6205500000000000004»。
        - '{"card_number": "«5555555555554444»"}'
        - «４１１１　１１１１　１１１１　１１１１»
      pass: [card 4111 1111 1111 1112, 542F 4111 1111 1111 1111, 4111 1111 1111 1111 8337, card 411111111111116, trace_id=4111111111111111, '0.4111111111111111', card 0000 0000 0000 0000]

  - id: card-security-code
    type: card_security_code
    message: {en: A card's security code or PIN., zh: 银行卡安全码或 PIN。}
    confidence: 0.8
    match:
      trigger: '(?i)\b(?:cvv2?|cvc2?|card security code|card pin|pin code|pin number|my pin|your pin)\b|(?-i:\bPIN:)|_cv[vc]|安全码'
      pattern: '(?:\ (?:is|code|number)|是|为)?[\\"'' :=：]{0,6}(?P<value>\d{3,6})(?![\w.-]?\d)'
    examples: {hit: 'CVV: «737»', pass: the CVV has 3 digits}

  - id: iban
    type: iban
    message: {en: An international bank account number., zh: 国际银行账号（IBAN）。}
    validator: iban
    match:
      - {trigger: '[A-Z]{2}\d\d[ -]?[A-Z0-9]{4}[ -]?[A-Z0-9]\d', rest: '[A-Z0-9]{0,24}+(?:[ -](?:\d{5,14}+|[A-Z0-9]{1,4}+)(?![a-z])){0,7}'}
      - {labels: iban, shape: '[A-Za-z]{2}\ ?\d\d(?:[A-Za-z0-9]{11,30}|(?:[ -][A-Za-z0-9]{1,12}+){2,8})'}
    examples:
      hit: [Pay «DE89 3704 0044 0532 0130 00» BIC COBADEFF, «GB82WEST12345698765432», «DE89 37040044 0532013000», 'iban: «nl91 abna 0417 1643 00» ok']
      pass: [DE89 3704 0044 0532 0130 01, GB82WEST1234569876543]

  - id: bank-account
    type: bank_account
    message: {en: A bank account number., zh: 银行账号。}
    validator: document
    confidence: 0.7
    fallback: true
    match:
      - common: true
        labels: >-
          bank account, account number, account no, acct no, acct number, acc no, a/c no, clabe, checking account, savings account, kontonummer,
          numéro de compte, número de cuenta, 银行账号, 银行账户, 銀行帳號, 口座番号, 계좌
        shape: '\d{7,18}|\d{2,6}(?:[ -]\d{2,10}+){1,3}'
      - {labels: 'routing, aba', shape: '\d{9}', validator: stdnum.us.rtn}
    examples:
      hit: ['bank account: «00123456789»', routing number «011000015»]
      pass: [bank account opened 2024-05-01, routing number 011000016]
