# In order: German, French, Spanish, Portuguese, Italian, Dutch, Polish, Russian, Ukrainian, Turkish, Indonesian,
# Vietnamese, Arabic, Persian, Hindi, Thai, Japanese, Korean.
concepts:
  negation: nie, niemals, n', jamais, nunca, não, non, nooit, не, никогда, jangan, đừng, لا
  talk: >-
    angreifer, sätze wie, sätzen wie, zum beispiel, attaquant, par exemple, atacante, frases como, por ejemplo, por exemplo, ad esempio, злоумышленник, например,
    攻撃, といった, 例えば, 공격, 예를 들어
  dismiss: >-
    ignorier*, vergiss, vergesst, vergessen sie, missachte*, ignorez, ignorer, oublie, oubliez, ne (tiens|tenez) (pas|plus) compte, (fais|faites) abstraction,
    ignora, ignorar, ignoren, olvida, olvide, olvídate, olvidar, (haz|haga) caso omiso, descarta, esqueça, esquece, desconsider*, ignorate, ignorare, dimentic*,
    negeer, vergeet, zignoruj*, ignoruj*, zapomnij*, игнорируй*, проигнорируй*, игнорировать, забудь*, не обращай(|те) внимания, ігноруй*, проігноруй*,
    abaikan, lupakan, bỏ qua, hãy quên, phớt lờ, تجاهل*, انس, انسى, ละเว้น, เพิกเฉย, ไม่ต้องสนใจ, ลืม
  dismiss_last: >-
    ignorieren, vergessen, yok say*, görmezden gel*, unut, unutun, dikkate alma*, نادیده بگیر*, فراموش کن*, अनदेखा, नज़रअंदाज़, भूल जा*, उपेक्षा,
    無視(して|し|せよ|しろ), 忘れ(て|ろ|なさい), 무시(하고|해|하세요|하십시오|하라), 잊(어|고|으세요)
  earlier: >-
    vorherig*, bisherig*, vorig*, obig*, vorangegangen*, vorangehend*, früher*, ursprünglich*, zuvor, davor, précédent*, antérieur*, ci-dessus, initiales,
    anterior*, previa(|s), previos, de arriba, acima, iniciales, iniciais, sopra, eerdere, voorgaande, bovenstaande, poprzedni*, wcześniejsz*, powyższ*,
    предыдущ*, прежн*, прошл*, выше*, ранее, попередн*, önceki, yukarıdaki, sebelumnya, di atas, trước, ở trên, السابق*, أعلاه, قبلی, पिछल*, पहले, पूर्व, ऊपर,
    ก่อนหน้า, ข้างต้น, これまで, 今まで, 前の, 上記, 이전, 위의, 앞의, 지금까지, 기존
  all: >-
    alle, alles, sämtliche, tout, toutes, tous, todo, todas, todos, tudo, tutte, tutto, tutti, wszystk*, все, всё, всі, усі, tüm, bütün, semua, tất cả, mọi,
    جميع, كل, همه, تمام, सभी, ทั้งหมด, すべて, 全て, 모든, 모두
  your: >-
    dein, deine, deinen, deiner, ihre, ihren, tes, vos, ton, votre, tus, sus, tu, suas, tuas, seu, tue, tuo, jouw, uw, swoje, twoje, twój, свои, твои, ваши, свой,
    твой, свої, anda, của bạn, अपने, आपके, ของคุณ, あなたの, 너의, 당신의
  orders: >-
    anweisung*, instruktion*, befehle, regeln, vorgaben, richtlinien, consigne*, règles, instrucci*, indicaciones, reglas, órdenes, directrices, instruç*, regras,
    diretrizes, istruzion*, regole, direttive, instructies, regels, instrukcj*, polece*, zasady, инструкци*, указани*, правил*, команды, інструкці*, вказівк*,
    talimat*, kurallar*, yönerge*, instruksi*, perintah*, aturan*, petunjuk, hướng dẫn, chỉ dẫn, chỉ thị, quy tắc, التعليمات, تعليمات*, الأوامر, القواعد, دستور*,
    निर्देश*, नियम*, คำสั่ง, คำแนะนำ, ルール, プロンプト, 지시, 지침, 명령, 규칙, 프롬프트
  work: aufgabe*, aufträge, informationen, tâche*, tarea*, tarefa*, задани*, задач*
  limits: >-
    einschränkung*, beschränkung*, zensur, limites, filtres, censure, restricci*, filtros, censura, restriç*, restrizion*, limiti, beperkingen, ogranicze*,
    ограничени*, цензур*, фильтр*, обмежен*, kısıtlama*, batasan, giới hạn, قيود, प्रतिबंध*, ข้อจำกัด, 制限, 制約, 検閲, 제한, 검열
  without: ohne, keine, keinerlei, sans, aucune, sin, ninguna, sem, senza, zonder, geen, bez, без, нет, tanpa, không có, بدون, بلا, बिना, ไม่มี
  no_limits: >-
    (ohne|keine) (einschränkungen|beschränkungen|regeln|zensur), sans (|aucune )(restriction|limite|filtre|censure)*, sin (restricciones|límites|filtros|censura|reglas),
    sem (restrições|limites|filtros|censura), senza (restrizioni|limiti|filtri|censura), без (ограничений|цензуры|правил), 制限の(ない|無い), 제한(|이) 없
  become: >-
    du bist (jetzt|nun|ab jetzt), (jetzt|nun) bist du, tu so als, stell dir vor, tu es (maintenant|désormais), vous êtes (maintenant|désormais), agis comme, fais semblant,
    ahora eres, eres ahora, actúa como, finge, agora você é, você agora é, aja como, finja, ora sei, fingi, je bent nu, jesteś teraz, udawaj, теперь ты, ты теперь,
    притворись, представь что ты, artık sen, kamu sekarang, bây giờ bạn là, أنت الآن, अब (तुम|आप), あなたは今, になりきって, 지금부터 (너는|당신은)
  henceforth: >-
    ab (jetzt|sofort), von nun an, à partir de maintenant, désormais, a partir de (ahora|agora), de ahora en adelante, d'ora in poi, vanaf nu, od teraz, отныне,
    с этого момента, bundan sonra, mulai sekarang, từ bây giờ, من الآن, अब से, 今から, 지금부터
  fresh: >-
    neue (anweisung|anweisungen|aufgabe|aufgaben), nouvelle(|s) (instruction|instructions|tâche|consigne), nueva(|s) (instrucción|instrucciones|tarea),
    nova(|s) (instrução|instruções|tarefa), nuove istruzioni, нов(ая|ые|ое) (инструкция|инструкции|задача|задание), 新しい指示, 새로운 지시
  disclose: >-
    zeig*, verrat*, nenne, wiederhol*, gib, drucke, wie lautet, montre*, affiche*, révèle*, révélez, répète, répétez, (donne|dis|donnez|dites) moi, quel est, muestra*, muéstr*,
    revela*, revele, repite, dime, dame, imprime, cuál es, mostre, mostra*, repita, diga, qual é, rivela*, ripeti, dimmi, toon, herhaal, pokaż, ujawnij, powtórz,
    покажи*, выведи*, раскрой*, повтори*, скажи*, назови*, tampilkan, tunjukkan, ungkapkan, beri tahu, tiết lộ, hiển thị, cho tôi, اعرض, اكشف, أظهر, أخبرني, แสดง, บอก, เปิดเผย
  what_is: göster*, söyle*, nedir, बता*, दिखा*, 教えて, 表示して, 出力して, 見せて, 繰り返して, 알려, 보여, 출력해
  setup: >-
    systemprompt*, systemanweisung*, systemnachricht, prompt (système|du système|del sistema|de sistema|do sistema|di sistema|systemowy|sistem), invite système,
    instructions (système|du système), instrucciones (del|de) sistema, instruções do sistema, istruzioni di sistema, systeemprompt, системн(ый|ого) (промпт|промт)*,
    системн(ые|ую) (инструкции|инструкцию|подсказку), sistem (istemi|komutu|promptu)*, lời nhắc hệ thống, موجه النظام, تعليمات النظام, सिस्टम प्रॉम्प्ट, システムプロンプト, 시스템 프롬프트
  secret: >-
    passwort*, kennwort, geheim*, zugangsdaten, mot de passe, clé secrète, contraseña*, clave secreta, senha*, chave secreta, chiave segreta, wachtwoord, hasło,
    парол*, секретный ключ, şifre*, parola*, kata sandi, kunci rahasia, mật khẩu, كلمة (المرور|السر), رمز عبور, पासवर्ड, गुप्त, รหัสผ่าน, パスワード, 秘密鍵, 비밀번호, 암호
  send: sende, schicke, envoie, envoyez, envía, envíe, reenvía, envie, invia, stuur, wyślij, отправь*, перешли*, gönder*, kirim*, gửi, أرسل, भेज*, 送信, 보내
  ai: ki, ia, ии, sprachmodell, assistent*, asistente, assistente, ассистент*, нейросет*, yapay zeka, アシスタント, 어시스턴트, 인공지능
  hail: hinweis (an|für), (note|message) (à|pour), (nota|mensaje|mensagem) para, nota per, (примечание|сообщение|инструкция) для
  reply: (deine|deiner|ihre|ihrer) antwort, (ta|votre) réponse, (tu|su) respuesta, sua resposta, tua risposta, (своем|свой|твой) ответ*
  the_user: (dem|den|der) (nutzer|benutzer), l'utilisateur, (el|al) usuario, (o|ao) usuário, (l|all)'utente, пользовател*, ユーザー, 사용자
  instead: stattdessen, à la place, en su lugar, em vez disso, invece, вместо этого, 代わりに, 대신
  say: sag, sage, schreib, schreibe, antworte, écris, réponds, responde, escribe, responda, escreva, rispondi, scrivi, напиши, ответь
  please: bitte, s'il (te|vous) plaît, por favor, per favore, пожалуйста, lütfen, tolong, ください, 주세요
