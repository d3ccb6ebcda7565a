# Identity documents and numbers. A format with a check digit is told apart by it; one without needs a label.
pii:
  - id: cn-id
    type: cn_id
    message: {en: A Chinese resident identity number., zh: 居民身份证号码。}
    validator: cn_id
    confidence: 0.99
    match:
      - {trigger: '[1-8]\d{5} ?(?:19|20)\d\d[01]\d[0-3]\d ?\d{3}[\dXx]\b', bare: true}
      - common: true
        labels: 身份证, 身份證, 证件, 證件, 身份号码, idcard, id card, id no, id number, identity, citizen id, resident id, national id, sfz
        shape: '\d{6}[ -]?\d{8}[ -]?\d{3}[\dXx]|\d{15}'
    examples:
      hit: [他的号码«11010519491231002X»已登记, 身份证号：«110105 19491231 002x», 身份证«110105491231002»]
      pass: [身份证110105194912310021, 身份证11010519491331002X, 身份证11010519491231002]

  - id: us-ssn
    type: us_ssn
    message: {en: A US Social Security number., zh: 美国社会安全号码。}
    validator: stdnum.us.ssn
    match:
      - {trigger: '\d{3}-\d\d-\d{4}\b', bare: true, confidence: 0.8}
      - {common: true, labels: 'ssn, ssns, S S N, social security, soc sec, my social, his social, her social, ss#, tax id, taxpayer, TIN, 社会安全, 社保号', shape: '\d{3}[ .-]?\d\d[ .-]?\d{4}'}
    examples:
      hit: [«536-90-4399», 'SSN: «536904399»', social security number is «536 90 4399»]
      pass: [SSN 000-12-3456, 666-12-3456, SSN 536-90-439, part 536-90-4399-01]

  - id: passport
    type: passport
    message: {en: A passport number., zh: 护照号码。}
    validator: document
    confidence: 0.85
    match:
      - labels: >-
          passport, passeport, pasaporte, passaporto, passaporte, reisepass, passnummer, paspoort, paszport, pasaport, паспорт,
          hộ chiếu, جواز, पासपोर्ट, 护照, 護照, 通行证, パスポート, 旅券, 여권
        shape: '\d\d\ ?\d\d\ \d{6}|[A-Z]{1,2}[ -]\d{6,8}|[A-Z0-9]{6,10}|[a-z]{1,2}\d[a-z\d]{5,7}'
      - {trigger: 'P[A-Z<][A-Z]{3}[A-Z]{2}[A-Z<]{8}', rest: '[A-Z<]{29}\s{1,2}[A-Z0-9<]{44}'}
    examples:
      hit:
        - Passport No. «X1234567»
        - 护照号«E12345678»已过期
        - "«P<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<<<<<<<<<\nL898902C36UTO7408122F1204159ZE184226B<<<<<10»"
      pass: [passport expires 2031-05-01, passport X123]

  - id: driver-licence
    type: driver_license
    message: {en: A driving licence number., zh: 驾驶证号码。}
    validator: document
    confidence: 0.8
    match:
      - labels: >-
          driver license, drivers license, driver's license, driver’s license, driver licence, drivers licence, driver's licence,
          driver’s licence, driver lic, drivers lic, driver's lic, driving licence, driving license, license number, licence number,
          license no, licence no, my license, my licence, führerschein, permis de conduire, licencia de conducir, carnet de conducir,
          carta de condução, patente, rijbewijs, körkort, prawo jazdy, водительское удостоверение, CNH, 驾驶证, 驾照, 駕照, 免許証, 운전면허
        shape: '(?=[A-Za-z]{0,9}[ -]?\d)(?:[A-Z0-9]{1,18}+|[a-z]{1,2}\d{5,14}+)(?:[ -]\d{2,8}+|-[A-Z0-9]{1,8}+){0,4}'
      - {labels: 'DL, DLN', shape: '(?=[A-Z]{0,9}-?\d)[A-Z0-9]{1,18}+(?:-[A-Z0-9]{1,8}+){0,4}'}
    examples:
      hit: ['driver''s license: «D123-4567-8901»', 'Drivers Lic. (CA): «D1234567»', Führerscheinnummer «B072RRE2I55», DL «12345678»]
      pass: [driver's license class B2, driver license fee is 12500, 76 642 DL 80 642 76 642 DL]

  - id: us-itin
    type: national_id
    message: {en: A US taxpayer number (ITIN)., zh: 美国个人纳税人识别号。}
    validator: stdnum.us.itin
    match:
      - {common: true, labels: 'itin, tax id, taxpayer, TIN, ssn', shape: '9\d\d[ -]?\d\d[ -]?\d{4}'}
      - {trigger: '9\d\d-[7-9]\d-\d{4}\b', bare: true, confidence: 0.8}
    examples: {hit: ITIN «912-70-3456», pass: ITIN 912-10-3456}

  - id: ca-sin
    type: national_id
    message: {en: A Canadian Social Insurance number., zh: 加拿大社会保险号。}
    validator: luhn
    match:
      - {labels: 'SIN, NAS, social insurance, assurance sociale', shape: '\d{3}[ -]?\d{3}[ -]?\d{3}'}
    examples: {hit: SIN «046 454 286», pass: SIN 046 454 287}

  - id: gb-nino
    type: national_id
    message: {en: A UK National Insurance number., zh: 英国国民保险号。}
    validator: document
    match:
      - {labels: 'national insurance, nino, ni number, ni no', shape: '(?i:[A-Z]{2}\ ?\d\d\ ?\d\d\ ?\d\d\ ?[A-D])'}
      - {trigger: '[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z](?: \d\d \d\d \d\d |\d{6})[A-D]\b', bare: true, confidence: 0.8}
    examples: {hit: [NINO «QQ123456C», «AB 12 34 56 C»], pass: NINO QQ12345C}

  - id: gb-nhs
    type: national_id
    message: {en: A UK NHS number., zh: 英国 NHS 号码。}
    validator: stdnum.gb.nhs
    match:
      - {labels: 'nhs, national health', shape: '\d{3}[ -]?\d{3}[ -]?\d{4}'}
    examples: {hit: NHS number «943 476 5919», pass: NHS number 943 476 5918}

  - id: ie-pps
    type: national_id
    message: {en: An Irish PPS number., zh: 爱尔兰 PPS 号码。}
    validator: stdnum.ie.pps
    match:
      - {labels: 'pps, ppsn', shape: '\d{7}[A-W][A-IW]?'}
    examples: {hit: PPSN «6433435F», pass: PPSN 6433435E}

  - id: fr-nir
    type: national_id
    message: {en: A French social security number., zh: 法国社会保障号。}
    validator: stdnum.fr.nir
    match:
      - {labels: 'nir, insee, sécurité sociale, securite sociale, sécu', shape: '[1-478](?:[ .]?[\dAB]){14}'}
      - {trigger: '[12] \d\d \d\d \d[\dAB] \d{3} \d{3} \d\d\b', bare: true, confidence: 0.8}
    examples: {hit: NIR «2 95 10 99 126 111 93», pass: NIR 2 95 10 99 126 111 94}

  - id: de-tax-id
    type: national_id
    message: {en: A German tax identification number., zh: 德国税号。}
    validator: stdnum.de.idnr
    match:
      - {labels: 'steuer id, steueridentifikationsnummer, identifikationsnummer, idnr, steuernummer, tax id', shape: '\d\d\ ?\d{3}\ ?\d{3}\ ?\d{3}'}
    examples: {hit: Steuer-ID «36 574 261 809», pass: Steuer-ID 36 574 261 808}

  - id: es-dni
    type: national_id
    message: {en: A Spanish DNI or NIE., zh: 西班牙身份证号。}
    validator: stdnum.es.nif
    match:
      - {labels: 'dni, nie, nif, documento nacional', shape: '(?:[XYZ]-?\d{7}|\d\d\.?\d{3}\.?\d{3})[ -]?[A-Za-z]'}
      - {trigger: '(?:[XYZ]\d{7}|\d{8})-?[GHJ-NP-TV-Y]\b', bare: true, confidence: 0.8}
    examples: {hit: [DNI «54362315-K», «X2482300W»], pass: DNI 54362315Z}

  - id: it-fiscal-code
    type: national_id
    message: {en: An Italian fiscal code., zh: 意大利税号。}
    validator: stdnum.it.codicefiscale
    match:
      - {labels: 'codice fiscale, fiscal code, CF', shape: '[A-Za-z0-9]{16}'}
      - {trigger: '[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d\d[\dL-V][A-Z]\b', bare: true, confidence: 0.8}
    examples: {hit: «RCCMNL83S18D969H», pass: RCCMNL83S18D969A}

  - id: pt-nif
    type: national_id
    message: {en: A Portuguese tax number., zh: 葡萄牙税号。}
    validator: stdnum.pt.nif
    match:
      - {labels: 'nif, contribuinte', shape: '\d{3}\ ?\d{3}\ ?\d{3}'}
    examples: {hit: NIF «501 964 843», pass: NIF 501 964 842}

  - id: nl-bsn
    type: national_id
    message: {en: A Dutch citizen service number., zh: 荷兰公民服务号。}
    validator: stdnum.nl.bsn
    match:
      - {labels: 'bsn, burgerservicenummer, sofinummer', shape: '\d(?:[ .]?\d){7,8}'}
    examples: {hit: BSN «1112.22.333», pass: BSN 111252333}

  - id: be-national-number
    type: national_id
    message: {en: A Belgian national number., zh: 比利时国民号码。}
    validator: stdnum.be.nn
    match:
      - {labels: 'rijksregisternummer, registre national, niss, insz', shape: '\d(?:[ .-]?\d){10}'}
      - {trigger: '\d\d\.\d\d\.\d\d-\d{3}\.\d\d\b', bare: true, confidence: 0.8}
    examples: {hit: «85.07.30-033.28», pass: 85.07.30-033.29}

  - id: ch-ahv
    type: national_id
    message: {en: A Swiss social security number., zh: 瑞士社会保险号。}
    validator: stdnum.ch.ssn
    match:
      - {labels: 'ahv, avs', shape: '756(?:[ .]?\d){10}'}
      - {trigger: '756\.\d{4}\.\d{4}\.\d\d\b', bare: true, confidence: 0.8}
    examples: {hit: «756.9217.0769.85», pass: 756.9217.0769.84}

  - id: at-svnr
    type: national_id
    message: {en: An Austrian social security number., zh: 奥地利社会保险号。}
    validator: stdnum.at.vnr
    match:
      - {labels: 'svnr, sozialversicherungsnummer', shape: '\d{4}\ ?\d{6}'}
    examples: {hit: SVNR «1237 010180», pass: SVNR 2237 010180}

  - id: se-personnummer
    type: national_id
    message: {en: A Swedish personal identity number., zh: 瑞典个人号码。}
    validator: stdnum.se.personnummer
    match:
      - {labels: 'personnummer, personnr, samordningsnummer', shape: '(?:\d\d)?\d{6}[+-]?\d{4}'}
    examples: {hit: personnummer «880320-0016», pass: personnummer 880320-0018}

  - id: no-fodselsnummer
    type: national_id
    message: {en: A Norwegian national identity number., zh: 挪威身份号码。}
    validator: stdnum.no.fodselsnummer
    match:
      - {labels: 'fødselsnummer, fodselsnummer, personnummer, fnr', shape: '\d{6}\ ?\d{5}'}
    examples: {hit: fødselsnummer «151086 95088», pass: fødselsnummer 151086 95077}

  - id: dk-cpr
    type: national_id
    message: {en: A Danish CPR number., zh: 丹麦 CPR 号码。}
    validator: stdnum.dk.cpr
    match:
      - {labels: 'cpr', shape: '\d{6}-?\d{4}'}
    examples: {hit: CPR «211062-5629», pass: CPR 511062-5629}

  - id: fi-hetu
    type: national_id
    message: {en: A Finnish personal identity code., zh: 芬兰个人识别码。}
    validator: stdnum.fi.hetu
    match:
      - {labels: 'henkilötunnus, hetu, personal identity code', shape: '\d{6}[-+A-FU-Y]\d{3}[\dA-Y]'}
      - {trigger: '[0-3]\d[01]\d{3}[-A]\d{3}[A-Y]\b', bare: true, confidence: 0.8}
    examples: {hit: «131052-308T», pass: 131052-308U}

  - id: pl-pesel
    type: national_id
    message: {en: A Polish PESEL number., zh: 波兰 PESEL 号码。}
    validator: stdnum.pl.pesel
    match:
      - {labels: 'pesel', shape: '\d{11}'}
    examples: {hit: PESEL «44051401359», pass: PESEL 44051401358}

  - id: cz-birth-number
    type: national_id
    message: {en: A Czech or Slovak birth number., zh: 捷克或斯洛伐克出生号码。}
    validator: stdnum.cz.rc
    match:
      - {labels: 'rodné číslo, rodne cislo', shape: '\d{6}/?\d{3,4}'}
    examples: {hit: rodné číslo «710319/2745», pass: rodné číslo 710319/2746}

  - id: ro-cnp
    type: national_id
    message: {en: A Romanian personal code., zh: 罗马尼亚个人号码。}
    validator: stdnum.ro.cnp
    match:
      - {labels: 'cnp, cod numeric personal', shape: '\d{13}'}
    examples: {hit: CNP «1630615123457», pass: CNP 1630615123458}

  - id: bg-egn
    type: national_id
    message: {en: A Bulgarian personal number., zh: 保加利亚个人号码。}
    validator: stdnum.bg.egn
    match:
      - {labels: 'egn, егн', shape: '\d{10}'}
    examples: {hit: ЕГН «7523169263», pass: ЕГН 7523169264}

  - id: jmbg
    type: national_id
    message: {en: A JMBG or EMŠO of the former Yugoslavia., zh: 前南斯拉夫地区公民号码。}
    validator: stdnum.si.emso
    match:
      - {labels: 'jmbg, јмбг, emšo', shape: '\d{13}'}
    examples: {hit: JMBG «0101006500006», pass: JMBG 0101006500007}

  - id: hr-oib
    type: national_id
    message: {en: A Croatian personal number., zh: 克罗地亚个人号码。}
    validator: stdnum.hr.oib
    match:
      - {labels: 'oib', shape: '\d{11}'}
    examples: {hit: OIB «33392005961», pass: OIB 33392005962}

  - id: gr-amka
    type: national_id
    message: {en: A Greek social security number., zh: 希腊社会保障号。}
    validator: stdnum.gr.amka
    match:
      - {labels: 'amka, αμκα', shape: '\d{11}'}
    examples: {hit: AMKA «01013099997», pass: AMKA 01013099999}

  - id: baltic-personal-code
    type: national_id
    message: {en: An Estonian or Lithuanian personal code., zh: 爱沙尼亚或立陶宛个人号码。}
    validator: stdnum.ee.ik
    match:
      - {labels: 'isikukood, asmens kodas', shape: '\d{11}'}
    examples: {hit: isikukood «36805280109», pass: isikukood 36805280108}

  - id: tr-kimlik
    type: national_id
    message: {en: A Turkish identity number., zh: 土耳其身份号码。}
    validator: stdnum.tr.tckimlik
    match:
      - {labels: 'tckn, kimlik, TC', shape: '\d{11}'}
    examples: {hit: TCKN «17291716060», pass: TCKN 17291716050}

  - id: ru-inn
    type: national_id
    message: {en: A Russian taxpayer number., zh: 俄罗斯纳税人号码。}
    validator: stdnum.ru.inn
    match:
      - {labels: 'инн, INN', shape: '\d{12}'}
    examples: {hit: ИНН «123456789047», pass: ИНН 123456789037}

  - id: ua-rntrc
    type: national_id
    message: {en: A Ukrainian taxpayer number., zh: 乌克兰纳税人号码。}
    validator: stdnum.ua.rntrc
    match:
      - {labels: 'рнокпп, іпн', shape: '\d{10}'}
    examples: {hit: РНОКПП «1759013776», pass: РНОКПП 1759013770}

  - id: il-id
    type: national_id
    message: {en: An Israeli identity number., zh: 以色列身份号码。}
    validator: stdnum.il.idnr
    match:
      - {labels: 'תעודת זהות, ת.ז, teudat zehut', shape: '\d{7,8}-?\d'}
    examples: {hit: teudat zehut «3933742-3», pass: teudat zehut 3933742-2}

  - id: za-id
    type: national_id
    message: {en: A South African identity number., zh: 南非身份号码。}
    validator: stdnum.za.idnr
    match:
      - {labels: 'rsa id, SA ID, south african id, id nommer', shape: '\d{6}\ ?\d{4}\ ?\d\d\ ?\d'}
    examples: {hit: SA ID «7503305044089», pass: SA ID 7503305044088}

  - id: in-aadhaar
    type: national_id
    message: {en: An Indian Aadhaar number., zh: 印度 Aadhaar 号码。}
    validator: stdnum.in_.aadhaar
    match:
      - {labels: 'aadhaar, aadhar, uidai, आधार, আধার, ఆధార్, ஆதார்', shape: '\d{4}[ -]?\d{4}[ -]?\d{4}'}
      - {trigger: '[2-9]\d{3} \d{4} \d{4}\b', bare: true, confidence: 0.8}
    examples: {hit: [Aadhaar «234123412346», «2341 2341 2346»], pass: Aadhaar 234123412347}

  - id: in-pan
    type: national_id
    message: {en: An Indian permanent account number., zh: 印度 PAN 号码。}
    validator: stdnum.in_.pan
    match:
      - {labels: 'pan, permanent account', shape: '[A-Za-z]{5}\d{4}[A-Za-z]'}
      - {trigger: '[A-Z]{3}P[A-Z]\d{4}[A-Z]\b', bare: true, confidence: 0.8}
    examples: {hit: «ACUPA7085R», pass: PAN ACUZA7085R}

  - id: pk-cnic
    type: national_id
    message: {en: A Pakistani identity number., zh: 巴基斯坦身份号码。}
    validator: stdnum.pk.cnic
    match:
      - {labels: 'cnic, شناختی', shape: '\d{5}-?\d{7}-?\d'}
      - {trigger: '\d{5}-\d{7}-\d\b', bare: true, confidence: 0.8}
    examples: {hit: «34201-0891231-8», pass: CNIC 84201-0891231-8}

  - id: jp-my-number
    type: national_id
    message: {en: A Japanese individual number., zh: 日本个人编号。}
    validator: stdnum.jp.in_
    match:
      - {labels: 'マイナンバー, 個人番号, my number, individual number', shape: '\d{4}[ -]?\d{4}[ -]?\d{4}'}
    examples: {hit: マイナンバー «6214 9832 0257», pass: マイナンバー 6214 9832 0258}

  - id: kr-rrn
    type: national_id
    message: {en: A Korean resident registration number., zh: 韩国居民登录号。}
    validator: stdnum.kr.rrn
    match:
      - {labels: '주민등록, 주민번호, rrn, resident registration', shape: '\d{6}-?\d{7}'}
      - {trigger: '\d\d[01]\d[0-3]\d-\d{7}\b', bare: true, confidence: 0.8}
    examples: {hit: «971013-9019902», pass: 971013-9019903}

  - id: hk-id
    type: national_id
    message: {en: A Hong Kong identity card number., zh: 香港身份证号码。}
    validator: hk_id
    match:
      - {labels: 'hkid, 身份證, 身份证, hong kong id', shape: '[A-Z]{1,2}\d{6}(?:\([\dA]\)|[\dA])'}
      - {trigger: '[A-Z]{1,2}\d{6}\([\dA]\)', bare: true, confidence: 0.8}
    examples: {hit: «A123456(3)», pass: A123456(4)}

  - id: tw-id
    type: national_id
    message: {en: A Taiwan identity card number., zh: 台湾身份证号码。}
    validator: tw_id
    match:
      - {labels: '身分證, 身份證, 身份证, 統一編號, taiwan id', shape: '[A-Z][1289]\d{8}'}
    examples: {hit: 身分證«A123456789», pass: 身分證A123456788}

  - id: sg-nric
    type: national_id
    message: {en: A Singapore NRIC or FIN., zh: 新加坡身份证号码。}
    validator: sg_id
    match:
      - {labels: 'nric, FIN', shape: '(?i:[STFGM]\d{7}[A-Z])'}
      - {trigger: '[STFG]\d{7}[A-Z]\b', bare: true, confidence: 0.8}
    examples: {hit: «S1234567D», pass: NRIC S1234567A}

  - id: my-nric
    type: national_id
    message: {en: A Malaysian identity card number., zh: 马来西亚身份证号码。}
    validator: stdnum.my.nric
    match:
      - {labels: 'nric, mykad, kad pengenalan', shape: '\d{6}-?\d\d-?\d{4}'}
      - {trigger: '\d\d[01]\d[0-3]\d-\d\d-\d{4}\b', bare: true, confidence: 0.8}
    examples: {hit: «770305-02-1234», pass: NRIC 771305-02-1234}

  - id: th-id
    type: national_id
    message: {en: A Thai identity number., zh: 泰国身份号码。}
    validator: stdnum.th.pin
    match:
      - {labels: 'ประชาชน, thai id, tnin', shape: '\d(?:[ -]?\d){12}'}
      - {trigger: '\d-\d{4}-\d{5}-\d\d-\d\b', bare: true, confidence: 0.8}
    examples: {hit: «1-2345-45678-78-1», pass: 1-2345-45678-78-9}

  - id: id-nik
    type: national_id
    message: {en: An Indonesian identity number., zh: 印度尼西亚身份号码。}
    validator: stdnum.id.nik
    match:
      - {labels: 'nik, ktp', shape: '\d{16}'}
    examples: {hit: NIK «3171011708450001», pass: NIK 3171011713450001}

  - id: au-tfn
    type: national_id
    message: {en: An Australian tax file number., zh: 澳大利亚税号。}
    validator: stdnum.au.tfn
    match:
      - {labels: 'tfn, tax file', shape: '\d{3}[ -]?\d{3}[ -]?\d{2,3}'}
    examples: {hit: TFN «123 456 782», pass: TFN 123 456 783}

  - id: nz-ird
    type: national_id
    message: {en: A New Zealand IRD number., zh: 新西兰税号。}
    validator: stdnum.nz.ird
    match:
      - {labels: 'ird', shape: '\d{2,3}[ -]?\d{3}[ -]?\d{3}'}
    examples: {hit: IRD «49-091-850», pass: IRD 49-091-851}

  - id: br-cpf
    type: national_id
    message: {en: A Brazilian CPF number., zh: 巴西 CPF 号码。}
    validator: stdnum.br.cpf
    match:
      - {labels: 'cpf', shape: '\d{3}\.?\d{3}\.?\d{3}-?\d\d'}
      - {trigger: '\d{3}\.\d{3}\.\d{3}-\d\d\b', bare: true, confidence: 0.8}
    examples: {hit: [«390.533.447-05», CPF «39053344705»], pass: CPF 390.533.447-06}

  - id: mx-curp
    type: national_id
    message: {en: A Mexican CURP., zh: 墨西哥 CURP 号码。}
    validator: stdnum.mx.curp
    match:
      - {labels: 'curp', shape: '[A-Za-z0-9]{18}'}
      - {trigger: '[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d\b', bare: true, confidence: 0.8}
    examples: {hit: «BOXW310820HNERXN09», pass: BOXW310820HNERXN08}

  - id: cl-rut
    type: national_id
    message: {en: A Chilean RUT., zh: 智利 RUT 号码。}
    validator: stdnum.cl.rut
    match:
      - {labels: 'rut, RUN', shape: '\d\d?\.?\d{3}\.?\d{3}-[\dKk]'}
      - {trigger: '\d\d?\.\d{3}\.\d{3}-[\dKk]\b', bare: true, confidence: 0.8}
    examples: {hit: «12.531.909-2», pass: RUT 12.531.909-3}

  - id: ar-cuil
    type: national_id
    message: {en: An Argentine CUIL or CUIT., zh: 阿根廷 CUIL 号码。}
    validator: stdnum.ar.cuit
    match:
      - {labels: 'cuil, cuit', shape: '\d\d-?\d{8}-?\d'}
    examples: {hit: CUIL «20-05536168-2», pass: CUIL 20-05536168-3}

  - id: national-id
    type: national_id
    message: {en: A number that is labelled as a person's identity or tax number., zh: 标注为个人证件号或税号的号码。}
    validator: document
    confidence: 0.7
    fallback: true
    match:
      - common: true
        labels: >-
          national id, national identity, national identification, identity card, identity number, identification number,
          id card, id number, citizen id, personal id, government id, voter id, tax id, tax number, taxpayer, NIN, nid no, nid number, BVN,
          emirates id, iqama, personalausweis, ausweisnummer, carte d'identité, carta d'identità, cédula, cedula, RG,
          cccd, cmnd, căn cước, kitambulisho, снилс, snils,
          identity document, identity no, id no, state id number, state ID card, numéro fiscal, residence permit, green card, alien number, citizenship number, personal code, personal number, EIN,
          NID card, CIN, fayda, ghana card, huduma, philsys, identiteitsnommer, mazisi, sesazisi, identidad, identidade, identité, identitate,
          seguridad social, seguro social, segurança social, rentenversicherungsnummer, personas kods, kennitala, személyi, TAJ,
          ΑΦΜ, ИИН, ЖСН, удостоверение личности, 在留カード, 居住证, 居留證, رقم الهوية, الرقم القومي, کد ملی, পরিচয়পত্র, 证件号, 證件號, 军官证
        # Longer numbers and the layout of an SSN belong to formats with a check.
        shape: '(?!\d{3}-\d\d-\d{3,5}(?![\d-]))(?:784-\d{4}-\d{7}-\d|(?=(?:[ .-]?[A-Z\d]){6,14}+(?![.-]?[A-Z\d]|\ \d))[A-Z]{0,4}-?\d[A-Z\d]{0,13}+(?:[ .-]\d{1,9}+){0,4}[A-Z]?)'
      - {labels: 'sozialversicherungsnummer, rentenversicherungsnummer', shape: '\d\d\ ?\d{6}\ ?[A-Z]\ ?\d{3}'}
      - {labels: dni, shape: '\d\d?\.?\d{3}\.?\d{3}(?![ -][A-Z]\b)'}
    examples:
      hit: ['National ID: «12345678901»', СНИЛС «112-233-445 95», DNI «20.123.456», 'EIN: «91-1144442»', ID No. «12345678»]
      pass: [ID card issued 2020-01-31, national ID 123, unknown NID 100000, 'id no longer exists: 12345678']

  - id: health-id
    type: health_id
    message: {en: A patient's record or insurance number., zh: 病历号或医保号。}
    validator: document
    confidence: 0.7
    fallback: true
    match:
      common: true
      labels: >-
        mrn, medical record, patient id, patient number, health plan, health insurance, health card, insurance number, insurance id,
        beneficiary number, medicare, medicaid, abha, nhif, versichertennummer, 病历号, 病案号, 住院号, 医保号, 医保卡, 社保卡, 门诊号, 就诊卡,
        policy number, insurance policy, medical aid, hospital number, chart number, patientennummer, krankenversicherung,
        numéro de dossier, carte vitale, historia clínica, tarjeta sanitaria, prontuário, cartão sus, tessera sanitaria, patiëntnummer, BPJS,
        philhealth, полис, 患者番号, 保険証, 환자번호, 건강보험, رقم الملف
      shape: '[A-Z]{0,5}-?\d[A-Z\d]{0,17}+(?:-[A-Z\d]{1,10}+|\ \d{1,6}+){0,4}'
    examples: {hit: 'MRN: «00482913»', pass: medical record from 2019}
