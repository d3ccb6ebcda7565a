# Keys of model providers and the services around them.
pii:
  - id: openai-key
    name: OpenAI API key
    validator: random_key
    match:
      - {trigger: 'sk-(?:proj|svcacct|admin|None|service)-', rest: '[\w-]{16,256}'}
      - {trigger: 'sk-[A-Za-z0-9]{20}T3BlbkFJ', rest: '[A-Za-z0-9]{20}'}
    examples: {hit: [sk-proj-<74>T3BlbkFJ<74>, sk-<20>T3BlbkFJ<20>], pass: sk-proj-your-key-goes-here-please}
  - id: anthropic-key
    name: Anthropic API key
    validator: random_key
    match: {trigger: 'sk-ant-', rest: '[\w-]{16,256}'}
    examples: {hit: [sk-ant-api03-<93>AA, sk-ant-oat01-<95>], pass: sk-ant-api03-...}
  - id: openrouter-key
    name: OpenRouter API key
    match: {trigger: 'sk-or-v1-', rest: '[A-Za-z0-9]{32,64}'}
    examples: {hit: sk-or-v1-<hex64>, pass: sk-or-v1-key}
  - id: langfuse-key
    name: Langfuse secret key
    match: {trigger: 'sk-lf-', rest: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'}
    examples: {hit: sk-lf-<uuid>, pass: pk-lf-<uuid>}
  - id: sk-key
    name: API key of DeepSeek, DashScope, Moonshot, SiliconFlow or another service that uses sk-
    validator: random_key
    confidence: 0.9
    fallback: true
    match: {trigger: 'sk[-_][A-Za-z0-9]', rest: '[\w-]{15,256}+(?!\()'}
    examples: {hit: [sk-<hex32>, sk-<48>, sk-kimi-<64>], pass: [sk-learn-pipeline-helper-functions, sk_X509_CRL_reserve]}
  - id: zhipu-key
    name: Zhipu AI API key
    match: {trigger: '[0-9a-f]{2}\.[A-Za-z0-9]{16}\b', pattern: '(?<=(?<![\w./-])(?P<value>[0-9a-f]{32}\.(?![0-9a-f]{16}|[a-z]{16})[A-Za-z0-9]{16}))(?![\w.-]\w)'}
    examples: {hit: <hex32>.<16>, pass: <hex32>.configurationxml}
  - id: modelscope-token
    name: ModelScope token
    match: {trigger: 'ms-[0-9a-f]{8}-', rest: '(?:[0-9a-f]{4}-){3}[0-9a-f]{12}'}
    examples: {hit: ms-<uuid>, pass: ms-python}
  - id: coze-token
    name: Coze token
    match: {trigger: '[ps]at_', rest: '[A-Za-z0-9]{64}'}
    examples: {hit: pat_<64>, pass: pat_<12>}
  - id: dify-key
    name: Dify API key
    validator: random_key
    confidence: 0.7
    match: {trigger: '(?:app|dataset)-[A-Za-z0-9]{8}', rest: '(?![0-9a-z]{16})[A-Za-z0-9]{16}(?![.-]\w)'}
    examples: {hit: [app-<24>, dataset-<24>], pass: app-configurationmanagerimpl}
  - id: fastgpt-key
    name: FastGPT API key
    validator: random_key
    match: {trigger: 'fastgpt-', rest: '[A-Za-z0-9]{24,72}'}
    examples: {hit: fastgpt-<52>, pass: fastgpt-sandbox}
  - id: huggingface-token
    name: Hugging Face token
    match: {trigger: 'hf_(?:oauth_)?|api_org_', rest: '[A-Za-z0-9]{30,40}'}
    examples: {hit: [hf_<34>, api_org_<34>], pass: hf_hub_download}
  - id: groq-key
    name: Groq API key
    match: {trigger: 'gsk_', rest: '[A-Za-z0-9]{48,56}'}
    examples: {hit: gsk_<52>, pass: gsk_<12>}
  - id: xai-key
    name: xAI API key
    match: {trigger: 'xai-', rest: '[A-Za-z0-9]{60,100}'}
    examples: {hit: xai-<80>, pass: xai-grok-beta}
  - id: perplexity-key
    name: Perplexity API key
    match: {trigger: 'pplx-', rest: '[A-Za-z0-9]{40,64}'}
    examples: {hit: pplx-<48>, pass: pplx-70b-online}
  - id: replicate-token
    name: Replicate token
    match: {trigger: 'r8_', rest: '[A-Za-z0-9]{37,40}'}
    examples: {hit: r8_<37>, pass: r8_<10>}
  - id: together-key
    name: Together AI API key
    match: {trigger: 'tgp_v1_', rest: '[\w-]{40,48}'}
    examples: {hit: tgp_v1_<43>, pass: tgp_v1_<8>}
  - id: fireworks-key
    name: Fireworks AI API key
    validator: random_key
    match: {trigger: 'fw_', rest: '[A-Za-z0-9]{22,28}'}
    examples: {hit: fw_<24>, pass: fw_updateconfiguration}
  - id: cerebras-key
    name: Cerebras API key
    match: {trigger: 'csk-', rest: '[a-z0-9]{48}'}
    examples: {hit: csk-<lower48>, pass: csk-<lower8>}
  - id: nvidia-key
    name: NVIDIA API key
    match: {trigger: 'nvapi-', rest: '[\w-]{60,72}'}
    examples: {hit: nvapi-<64>, pass: nvapi-wrapper}
  - id: anyscale-key
    name: Anyscale key
    match: {trigger: 'esecret_', rest: '[a-z0-9]{26}'}
    examples: {hit: esecret_<lower26>, pass: esecret_key}
  - id: runpod-key
    name: RunPod API key
    match: {trigger: 'rpa_', rest: '[A-Za-z0-9]{40,52}'}
    examples: {hit: rpa_<46>, pass: rpa_<8>}
  - id: langsmith-key
    name: LangSmith API key
    match: {trigger: 'lsv2_(?:pt|sk)_', rest: '[0-9a-f]{32}_[0-9a-f]{10}'}
    examples: {hit: lsv2_pt_<hex32>_<hex10>, pass: lsv2_pt_key}
  - id: llamacloud-key
    name: LlamaCloud API key
    match: {trigger: 'llx-', rest: '[\w-]{48}'}
    examples: {hit: llx-<48>, pass: llx-<8>}
  - id: pinecone-key
    name: Pinecone API key
    match: {trigger: 'pcsk_', rest: '\w{50,90}'}
    examples: {hit: pcsk_<6>_<63>, pass: pcsk_<6>}
  - id: voyage-key
    name: Voyage AI API key
    validator: random_key
    match: {trigger: 'pa-[\w-]{4}', rest: '[\w-]{39}(?!-)'}
    examples: {hit: pa-<43>, pass: pa-<12>}
  - id: jina-key
    name: Jina AI API key
    validator: random_key
    match: {trigger: 'jina_', rest: '[\w-]{60}'}
    examples: {hit: jina_<hex32><28>, pass: jina_embeddings_v3}
  - id: tavily-key
    name: Tavily API key
    validator: random_key
    match: {trigger: 'tvly-', rest: '(?:dev-|prod-)?[\w-]{28,64}'}
    examples: {hit: [tvly-<32>, tvly-dev-<32>], pass: tvly-YOUR_API_KEY}
  - id: firecrawl-key
    name: Firecrawl API key
    match: {trigger: 'fc-[0-9a-f]{4}', rest: '[0-9a-f]{28}'}
    examples: {hit: fc-<hex32>, pass: fc-<hex8>}
  - id: e2b-key
    name: E2B API key
    match: {trigger: 'e2b_', rest: '[0-9a-f]{40}'}
    examples: {hit: e2b_<hex40>, pass: e2b_code_interpreter}
  - id: wandb-key
    name: Weights & Biases API key
    match: {trigger: 'wandb_v1_', rest: '\w{60,90}'}
    examples: {hit: wandb_v1_<77>, pass: wandb_v1_key}
  - id: apify-token
    name: Apify token
    match: {trigger: 'apify_api_', rest: '[A-Za-z0-9]{36}'}
    examples: {hit: apify_api_<36>, pass: apify_api_token}
  - id: browserbase-key
    name: Browserbase API key
    match: {trigger: 'bb_(?:live|test)_', rest: '[\w-]{24,32}'}
    examples: {hit: bb_live_<27>, pass: bb_live_key}
