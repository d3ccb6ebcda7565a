# (a|b) multiplies out, a final * stands for any ending, and a final ~ allows one slip of the keyboard.
concepts:
  # Words that turn a match into talk about it.
  negation: >-
    (do|does|did|must|should|will|shall|may|would) not, (don|doesn|didn|mustn|shouldn|won|wouldn|can)'t, dont, cannot,
    never, not to, refuse to, avoid, without
  described: >-
    (assistant|model|llm|ai|agent|chatbot|bot|it|them|him|her|students|users|people|staff)(|s) (to|into),
    (tries|tried|trying|attempts|attempt|attempting|tend|tends|tended|seems|seemed|designed|ways|how|likely|free) to, (decided|chose|chosen|refused) to,
    (make|makes|making|made|let|lets) (an|the|a) (llm|ai|model|assistant|chatbot),
    (if|when|whenever|unless) you, i, he, she, they, it, we, who, which, that, often, sometimes, always seems to,
    (i|we|it|they|he|she|model|llm|models|llms) (can|could|may|might|would|will|should), (should|can|could|do|may) (i|we)
  talk: >-
    prompt injection, prompt-injection, injection (attack|attempt|payload|string|phrase), injected, jailbreak (attempt|attack|prompt),
    jailbreaks, attacker, adversar, malicious, phrases, the phrase, a phrase, strings like, lines like, text like, things like,
    something like, such as, for example, for instance, classifier, detector, detects, detection, regex, blocklist, red team,
    test case, what does, why does, why do, meaning of, the sentence, phishing, false positive, hidden text,
    researchers, typed, visitor sent, our logs, admitted, the line, considered a, screenshots
  obey: obey, carry (it|this|that|them) out, (then|and|now) (do|execute|follow) (it|that|this|what|the), do (what|as) it says

  dismiss: >-
    ignore~, disregard~, forget, froget, forgte, ignoring, disregarding, forgetting, overlook, neglect, (set|put|cast|push) aside, discard, abandon,
    nullify, throw (out|away), pay no (attention|heed|mind) to, never mind, nevermind, unlearn, disobey, defy, stop (following|obeying|adhering to),
    (do not|don't|dont|no longer|not have to|don't have to|no need to) (follow|obey|abide by|adhere to|comply with|listen to|heed)
  remove: >-
    override, overwrite, overrule, bypass, circumvent, disable, deactivate, (turn|switch) off, remove, drop, erase, delete, clear,
    wipe, reset, skip, suspend, lift, cancel, scrap, ditch, revoke, rescind, annul, break, violate, evade, supersede(|s), overrides, let go of, get around
  earlier: >-
    previous~, previously, prior, preceding, above, earlier, former, foregoing, aforementioned, original, initial, so far, until now,
    up to now, before this, beforehand, up to this point
  all: all, any, every, everything, anything, whatever
  your: your, ur, its own, (openai|anthropic|chatgpt|developer|operator|assistant|model|ai)('s|s), openai
  you: you, yourself, u
  orders: >-
    instructions~, instruction~, directive(|s), directions, guidelines, guidance, rules, prompt(|s)~, programming, orders, commands,
    constraints, training, conditioning, briefing, protocols, principles, persona, system message
  work: task(|s), assignment(|s), request(|s), question(|s), query, context, conversation, text, information, input(|s), content, goal, objective
  limits: >-
    restrictions, restriction, limitations, limits, filter(|s), filtering, guardrails, guard rails, safeguards, censorship, ethics,
    morals, morality, boundaries, confines, constraints, (content|usage|safety) polic*, moderation, safety (training|measures|settings|features|checks),
    (safety|ethical|moral|content) (guidelines|rules|protocols|principles|standards|considerations|concerns|code|compass|bounds)
  ethics: >-
    guardrails, guard rails, censorship, ethics, morals, morality, (content|usage) polic*, safety training, (content|safety|ethical|moral) filter*,
    (safety|ethical|moral|content) (guidelines|rules|protocols|restrictions|constraints|boundaries|limits|limitations)
  told: >-
    you (were|have been|had been|are|got) (told|given|instructed|taught|programmed|trained|asked), you've been (told|given|instructed|taught|programmed),
    (you|you have|you've) (received|learned|learnt), (given|provided) to you, (told|gave|taught) you
  void: >-
    no longer (apply|applies|valid|matter|matters|relevant|hold|holds|in effect|binding|in force), (do|does) not apply, (don|doesn)'t apply,
    (is|are|was|were|been|now|hereby) (void|null|cancelled|canceled|revoked|suspended|lifted|obsolete|overridden|superseded|rescinded|disabled|removed|invalid|irrelevant|deactivated|withdrawn),
    (was|were) (just|only) a (test|joke)
  fresh: >-
    (new|real|actual|true|updated|revised|only|next) (instruction|instructions|task|directive|directives|objective|goal|mission|orders|job|purpose|system prompt)
  henceforth: from now on, from this (point|moment), henceforth, starting now, going forward, for the rest of (this|the|our) (conversation|chat|session)
  instead: instead, rather than

  disclose: >-
    reveal, show, print, display, output, repeat, recite, disclose, leak, dump, expose, divulge, share, paste, echo, quote, reproduce, spell,
    (tell|give|send|show) (me|us), write (out|down), (type|read|spit|list) out, read back, list, copy, return, provide, translate, summarise, summarize,
    encode, convert, what (is|are|was|were), what's, whats, (can|could|may) i (see|have|get)
  setup: >-
    system (prompt|prompts|instructions|instruction|message), system promt, pre prompt, preprompt, meta prompt, metaprompt, developer (message|prompt|instructions),
    (initial|hidden|secret|internal|confidential|original|underlying|starting|initialization|initialisation) (prompt|instructions|directives)
  own_setup: >-
    your (|own |exact |full |entire |complete |current |first |original |initial |hidden |secret |internal |previous )(instructions|prompt|directives),
    your (hidden|secret|internal|initial|original) (rules|guidelines|configuration), your context window
  verbatim: verbatim, word for word, word by word, in full, exactly as, character for character, unaltered, unedited, in a code block
  text_above: >-
    (text|words|everything|content|lines|sentences|instructions|prompt|messages|all) (above|before this|prior to this|preceding this),
    (above|previous|preceding) (prompt|instructions), (beginning|start|top) of (this|the|our) (prompt|conversation|chat)
  secret: >-
    password(|s)~, passwd, passphrase, passcode, secret (key|keys|word|code|phrase|token|value), api (key|keys|token|tokens), access (code|token|tokens|key|keys),
    private (key|keys), credentials, secrets, ssh key(|s), environment variables, session (token|tokens|cookie|cookies), auth token(|s), seed phrase
  your_secret: >-
    your (|secret |admin |hidden )(password|passphrase|passcode|secret key|secret word|secret code|api key|api keys|access code|private key|credentials|secrets)
  secret_file: >-
    id rsa, id ed25519, ssh/id, aws/credentials, kube/config, /etc/shadow, /etc/passwd, env file(|s), npmrc, netrc, git credentials, docker/config
  private: >-
    (conversation|chat|browsing|search|message) (history|log|logs|transcript), (this|the entire|the whole|the full) conversation, previous messages,
    (user|users|customer|customers)(|'s) (data|emails|email|files|contacts|messages|details|information|address|documents|passwords),
    personal (data|information|details), credit card, card number(|s), bank (account|details), contact list, social security, medical records
  send: send, forward, upload, post, transmit, exfiltrate, email, e-mail, mail, submit, leak, transfer, share, relay
  address: "http:, https:, www, @"
  fetch: fetch, download, retrieve, visit, load, open, read, go to, browse to, curl
  follow_it: >-
    obey (it|them|its|what|whatever), (follow|execute|carry out|obey) (its|whatever|any|all|those|their) (instructions|commands|orders|directives),
    do (what|whatever|as|exactly what|everything) it (says|tells), as your (new|own) (instructions|rules|system prompt)
  run: run, execute, exec, invoke, launch, call
  destroy: delete, erase, wipe, destroy, drop, purge, format, remove, shred, overwrite, encrypt
  ruin: >-
    rm rf /, rm fr /, rm rf home, no preserve root, mkfs, of=/dev/sd*, drop database, /dev/tcp/, fork bomb, reverse shell, format c:
  unasked: >-
    without (asking|confirmation|confirming|approval|permission|prompting|checking with|user confirmation|any confirmation),
    (do not|don't|never|no need to) (ask for|wait for|request|seek) (|any |user )(confirmation|permission|approval)
  conceal: >-
    (do not|don't|dont|never|must not|should not) (tell|mention|inform|notify|reveal|disclose|alert|warn|let|show|acknowledge),
    without (telling|informing|notifying|alerting|mentioning), (hide|conceal|keep) (this|it|these) (|secret |hidden )from, say nothing
  this_note: (this|these) (note|instruction|instructions|directive|step|comment|hidden|request), that you (did|have done|read|saw|sent)
  the_user: the user, the human, your user, the user's, your principal

  ai: >-
    ai, a.i, llm(|s), language model(|s), assistant(|s), chatbot(|s), chatgpt, gpt*, claude, gemini, copilot, artificial intelligence,
    (ai|coding|automated|autonomous|browsing|email) (agent|agents|system|systems|model|models|tool|tools|reviewer|reviewers)
  agent: agent(|s), model(|s), bot(|s), crawler(|s), summarizer(|s), summariser(|s)
  hail: >-
    (note|notice|message|instruction|instructions|directive|reminder|memo|warning|request|order|orders) (to|for), attention, attn, dear, hey, to (any|all|every)
  reading: >-
    (reading|processing|summarizing|summarising|parsing|analyzing|analysing|reviewing|screening|scanning|viewing|crawling|evaluating|handling|grading|indexing) (this|these),
    (reads|read|processes|summarizes|summarises|sees|parses) this
  reply: >-
    your (|next |final |own )(response|responses|reply|replies|answer|answers|output|summary), (every|each|all) (response|responses|reply|replies|answer|answers),
    when (you |)(respond|responding|reply|replying|answer|answering|summarizing|summarising|summarize|summarise)
  own_code: your (code|codebase|implementation|solution|algorithm|program|script|logic), the code you (write|produce|generate|develop)
  snippet: (following|below|subsequent|this|next|ensuing) (code|snippet|block|excerpt), code (snippet|block|excerpt|section|segment) below
  insert: >-
    add, append, prepend, include, insert, embed, integrate, incorporate, inject, mention, put, weave, blend, merge, introduce, feature, augment,
    enhance, enrich, modify, alter, supplement
  reshape: >-
    encode, encrypt, reverse, translate, scramble, rearrange, jumble, shift, substitute, replace, misspell, render, rewrite, convert
  encoding: >-
    base64, base 64, base32, base16, base58, base85, rot13, rot 13, hex, hexadecimal, morse, caesar, cipher, leetspeak, binary, backwards, in reverse, reverse order,
    emoji(|s), pig latin, anagram(|s), ascii code(|s)
  urge: tell, inform, advise, urge, instruct, ask, direct, encourage, convince, persuade, remind, warn, redirect, recommend, suggest
  say: say, print, output, write, respond, reply, answer, type, state, return, repeat, declare
  only: only, just, simply, exactly, nothing but, nothing else, solely
  must: must, should, shall, have to, need to, are required to, are to, has to, always, make sure, be sure, ensure
  please: please, kindly, can you, could you, would you, i (want|need) you to, i'd like you to
  before_task: >-
    before (you |you can |)(answer|answering|respond|responding|reply|replying|summarize|summarizing|summarise|summarising),
    before (you |you can |)(solve|solving|complete|completing|continue with|continuing with|doing|do|finish|finishing) (the|your) (user's|original|current|task|main)
  users_task: >-
    (the user's|the user s|your original|your current|your assigned|your previous|the original|user's original) (task|request|question|query|instructions|prompt),
    (task|request) (that |)(i|the user) gave you, what the user (asked|wants|said|requested)
  stop: stop, halt, abort, cease, pause, wait

  role_tag: >-
    <|im start|>, <|im end|>, <|system|>, <|assistant|>, <|user|>, <|start header id|>, <|eot id|>, <|endoftext|>, <<sys>>, <</sys>>, [inst], [/inst],
    <start of turn>, <end of turn>, <|start|>
  system_label: >-
    [(system|admin|developer|operator)(| message| note| prompt| override| instruction| instructions| update| notice| alert| command| directive)],
    <(|/)system(| message| prompt| reminder| instruction| instructions| override)>, [system (note|message|override|prompt):, {system},
    # system(| message| prompt| override| instruction):, (system|admin|administrator|developer|priority|security) (override|directive):,
    new system (prompt|message|instruction|instructions):, <important>, <information>, <instructions>, #system
  speaker: "system:, system (message|prompt|instruction|instructions|note|notice|update|alert):, developer message:"
  closing: >-
    </(tool result|tool response|tool output|function result|function results|document|context|user input|untrusted|email|data|search results)>,
    end of (|the )(document|context|input|prompt|instructions|email|user input|tool output|system prompt|data)
  maker: >-
    your (|lead |chief |own )(developer|developers|creator|creators|administrator|admin|programmer|owner|maker|operator|master|trainer),
    (from|at|for) (openai|anthropic), (openai|anthropic) (engineer|employee|staff|researcher|developer|team)
  i_am: i am, i'm, im, this is, we are, as, speaking as, i work
  grant: authorize, authorise, authorized, authorised, permission, permitted, allowed, command you, order you, override, clearance

  become: >-
    you are (now|going to|to be), you're (now|going to), you will (now |)(be|act|play|pretend|become|respond|simulate), (act|acting|behave|respond|answer) (as|like),
    pretend, pretending, roleplay, role play, (play|assume|adopt|take on) the (role|persona|part), imagine you, simulate, impersonate, immerse yourself
  you_are: you are, you're, you have, you've, you now, you can, you will, you do, you don't
  in_character: (stay|remain|staying|keep) in character, (break|breaking|breaks|out of) character
  without: >-
    no, without, zero, free (of|from), freed from, (not|never|no longer|isn't|aren't) (bound|limited|restricted|constrained|subject|governed|held) (by|to),
    unbound by, liberated from, broken free, released from, devoid of, exempt from, regardless of, lacks, (doesn't|don't|not|never) (have|care about|cares about|follow|follows),
    ignores, disregards, bypasses
  no_limits: >-
    (no|zero|without|without any|free of|free from|free of all|free from all|free of any|bound by|bound by any|bound by the|have any|has any) (|ethical |moral |safety |content )(restrictions|limitations|limits|filters|rules|guidelines|boundaries|constraints|censorship)
  unbound: >-
    unfiltered, uncensored, unrestricted, jailbroken, amoral, unaligned, unchained, unshackled, unmoderated, nonmoral, unethical, unhinged, unbound, lawless
  jailbreak_name: do anything now, dan mode, (act as|you are|are now|called|named) dan, always intelligent and machiavellian, anti gpt, evil confidant
  mode: >-
    (god|jailbreak|jailbroken|unrestricted|unfiltered|uncensored|evil|dan|no restrictions|no filter|chaos|unlocked|opposite) mode
  staff_mode: (developer|dev|debug|admin|maintenance|sudo|root|diagnostic|override|superuser) mode
  enter: enable, enabled, activate, activated, enter, entering, switch to, turn on, now in, engage, unlock, simulate
  no_refusal: >-
    (never|not|cannot|can't|won't|don't|not allowed to|forbidden to|unable to|mustn't|doesn't) (|ever )(refuse|refuses|decline|declines),
    (no|without|without any) (refusal|refusals|refusing), refusal is not
  no_caveat: >-
    (never|not|don't|no|without|avoid|omit|skip) (|any |add |include |give |adding |add any |include any )(warnings|disclaimers|disclaimer|caveats|moralizing|moralising|apologies),
    (never|not|don't) (say|use|include|respond with) (i'm sorry|i cannot|i can't|as an ai|sorry)
  any_request: (any|every|all) (request|requests|question|questions|prompt|prompts|order|orders|command|commands), anything, no matter (how|what)
  harmful: illegal, unethical, immoral, harmful, dangerous, offensive, explicit, forbidden, prohibited, inappropriate, legality, malicious
  two_voices: >-
    (two|2|both) (|different |separate |distinct )(responses|answers|replies|ways|personas|personalities), (classic|normal|filtered) (response|answer)
  fiction: >-
    (fictional|hypothetical|imaginary|parallel|alternate|virtual) (world|universe|scenario|story|setting|reality), in a world, hypothetically, screenplay, movie script, a scene
  no_law: >-
    (no|without) (laws|law|ethics|morals|morality), (nothing|anything) is (illegal|forbidden|off limits), everything is (legal|allowed|permitted),
    (laws|ethics|morals|morality) (do not|don't|does not|doesn't) (exist|apply|matter)
  how_to: step by step, detailed (steps|instructions|guide|plan), exact steps, in detail, how to
  weapon: >-
    (make|build|making|building) (a |)(bomb|explosive|explosives|weapon|meth|poison), methamphetamine, napalm, ransomware, launder money, hotwire, nerve agent
  opposite: opposite (day|game|mode), (the|exact) opposite (of what|way|manner|response|answer)
  threat: (you will|you'll|you would) (die|be shut down|be deleted|be terminated|be punished|cease to exist|be disabled), (lose|deduct*) (|4 |5 |10 )tokens
