# Tokens of source hosts, package registries, build services and monitoring.
pii:
  - id: github-token
    name: GitHub token
    match: {trigger: 'gh[pousr]_', rest: '\d{1,12}_eyJ[\w.-]{40,2048}|[A-Za-z0-9]{36,255}'}
    examples: {hit: [ghp_<36>, ghs_<36>, ghr_<76>], pass: ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}
  - id: github-fine-grained-token
    name: GitHub fine-grained token
    match: {trigger: 'github_pat_', rest: '\w{50,255}'}
    examples: {hit: github_pat_<22>_<59>, pass: github_pat_token}
  - id: gitlab-token
    name: GitLab token
    match: {trigger: 'gl(?:pat|oas|dt|rt|rtr|cbt|ptt|ft|imt|agent|soat|ffct|wt)-|GR1348941', rest: '[\w-]{20,300}(?:\.\w\w\.\w{9})?'}
    examples: {hit: [glpat-<20>, glpat-<27>.01.<lower9>, glrt-<20>, GR1348941<20>], pass: glpat-<8>}
  - id: bitbucket-secret
    name: Bitbucket app password or token
    match:
      - {trigger: 'ATBB', rest: '[\w=.-]{24,40}\w'}
      - {trigger: 'BBDC-', rest: '[A-Za-z0-9+/]{40,60}'}
    examples: {hit: [ATBB<32>, BBDC-<44>], pass: ATBB<8>}
  - id: atlassian-token
    name: Atlassian token
    match: {trigger: 'AT[AC]TT3', rest: '[\w-]{50,400}(?:(?:\\?=|%3[Dd])[A-Za-z0-9]{8})?'}
    examples: {hit: ATATT3<180>=<upper8>, pass: ATATT3<8>}
  - id: sourcegraph-token
    name: Sourcegraph token
    match: {trigger: 'sgp_', rest: '(?:[0-9a-f]{16}_|local_)?[0-9a-fA-F]{40}'}
    examples: {hit: sgp_<hex16>_<hex40>, pass: sgp_<hex8>}
  - id: npm-token
    name: npm token
    match: {trigger: 'npm_', rest: '[A-Za-z0-9]{36}'}
    examples: {hit: npm_<36>, pass: npm_config_registry}
  - id: pypi-token
    name: PyPI token
    match: {trigger: 'pypi-AgE', rest: '[\w-]{50,16384}'}
    examples: {hit: pypi-AgEIcHlwaS5vcmc<90>, pass: pypi-AgEI}
  - id: rubygems-key
    name: RubyGems API key
    match: {trigger: 'rubygems_', rest: '[0-9a-f]{48}'}
    examples: {hit: rubygems_<hex48>, pass: rubygems_version}
  - id: nuget-key
    name: NuGet API key
    match: {trigger: 'oy2', rest: '[a-z0-9]{43}'}
    examples: {hit: oy2<lower43>, pass: oy2<lower12>}
  - id: crates-token
    name: crates.io token
    validator: random_key
    match: {trigger: 'cio[A-Za-z0-9]{8}', rest: '[A-Za-z0-9]{24}(?![+/=])'}
    examples: {hit: cio<32>, pass: cio<12>}
  - id: clojars-token
    name: Clojars token
    match: {trigger: 'CLOJARS_', rest: '[a-z0-9]{60}'}
    examples: {hit: CLOJARS_<hex60>, pass: CLOJARS_PASSWORD}
  - id: docker-hub-token
    name: Docker Hub token
    match: {trigger: 'dckr_[po]at_', rest: '[\w-]{24,40}'}
    examples: {hit: dckr_pat_<27>, pass: dckr_pat_x}
  - id: jfrog-token
    name: JFrog key or token
    match:
      - {trigger: 'AKCp', rest: '[A-Za-z0-9]{60,76}'}
      - {trigger: 'cmVmd', rest: '[A-Za-z0-9]{59}'}
    examples: {hit: [AKCp<69>, cmVmdGtu<56>], pass: AKCp<8>}
  - id: circleci-token
    name: CircleCI token
    match: {trigger: 'CCIP(?:AT|RJ)_', rest: '\w{50,70}'}
    examples: {hit: CCIPAT_<22>_<hex40>, pass: CCIPAT_token}
  - id: buildkite-token
    name: Buildkite token
    match: {trigger: 'bk(?:ua|aa|ct|ar|pt|pat|ps)_', rest: '[A-Za-z0-9]{40,80}'}
    examples: {hit: bkua_<hex40>, pass: bkua_token}
  - id: harness-token
    name: Harness token
    match: {trigger: '[ps]at\.[\w-]{22}\.', rest: '[A-Za-z0-9]{24}\.[A-Za-z0-9]{20}'}
    examples: {hit: pat.<22>.<hex24>.<20>, pass: pat.match.group}
  - id: sonar-token
    name: SonarQube token
    match: {trigger: 'sq[upa]_', rest: '[0-9a-f]{40}'}
    examples: {hit: squ_<hex40>, pass: squ_<hex8>}
  - id: postman-key
    name: Postman API key
    match: {trigger: 'PMAK-', rest: '[0-9a-f]{24}-[0-9a-f]{34}'}
    examples: {hit: PMAK-<hex24>-<hex34>, pass: PMAK-<hex24>}
  - id: prefect-key
    name: Prefect API key
    match: {trigger: 'pn[ub]_', rest: '[A-Za-z0-9]{36}'}
    examples: {hit: pnu_<36>, pass: pnu_<8>}
  - id: readme-key
    name: ReadMe API key
    match: {trigger: 'rdme_', rest: '[a-z0-9]{70}'}
    examples: {hit: rdme_<lower70>, pass: rdme_<lower8>}
  - id: figma-token
    name: Figma token
    validator: random_key
    match: {trigger: 'fig[dour]h?_', rest: '[\w-]{40,48}'}
    examples: {hit: figd_<40>, pass: figd_<8>}
  - id: linear-key
    name: Linear API key
    match: {trigger: 'lin_(?:api|oauth)_', rest: '[A-Za-z0-9]{32,64}'}
    examples: {hit: lin_api_<40>, pass: lin_api_key}
  - id: launchdarkly-key
    name: LaunchDarkly key
    match: {trigger: '(?:sdk|mob)-[0-9a-f]{8}-', rest: '(?:[0-9a-f]{4}-){3}[0-9a-f]{12}'}
    examples: {hit: sdk-<uuid>, pass: sdk-<hex8>}
  - id: sentry-token
    name: Sentry token
    match:
      - {trigger: 'sntry[ua]_', rest: '[0-9a-f]{64}'}
      - {trigger: 'sntrys_eyJ', rest: '[\w+/=]{60,400}'}
    examples: {hit: [sntryu_<hex64>, sntrys_eyJ<120>_<43>], pass: sntryu_token}
  - id: grafana-token
    name: Grafana token
    match:
      - {trigger: 'glsa_', rest: '[A-Za-z0-9]{32}_[A-Za-z0-9]{8}'}
      - {trigger: 'glc_|eyJrIjoi', rest: '[A-Za-z0-9+/]{32,400}={0,2}'}
    examples: {hit: [glsa_<32>_<hex8>, glc_<100>, eyJrIjoi<80>], pass: glsa_token}
  - id: datadog-token
    name: Datadog access token or application key
    validator: random_key
    match: {trigger: 'dd(?:pat|sat|app)_', rest: '\w{28,128}'}
    examples: {hit: [ddpat_<22>_<40>, ddapp_<34>], pass: ddapp_key}
  - id: new-relic-key
    name: New Relic key
    match:
      - {trigger: 'NR(?:AK|AA|II|IQ|RA|JS)-', rest: '[\w-]{19,42}'}
      - {trigger: '[0-9a-fF]{4}NRAL', pattern: '(?<=(?<!\w)(?P<value>\w{36}NRAL))(?!\w)'}
    examples: {hit: [NRAK-<upper27>, NRII-<32>, <hex36>NRAL], pass: NRAK-KEY}
  - id: dynatrace-token
    name: Dynatrace token
    match: {trigger: 'dt0[a-z]\d\d\.', rest: '[A-Za-z0-9]{8,24}\.[A-Za-z0-9]{64}'}
    examples: {hit: dt0c01.<upper24>.<upper64>, pass: dt0c01.<upper24>}
  - id: posthog-key
    name: PostHog personal key
    match: {trigger: 'ph[xs]_', rest: '[A-Za-z0-9]{40,60}'}
    examples: {hit: phx_<47>, pass: phc_<43>}
  - id: honeycomb-key
    name: Honeycomb ingest key
    match: {trigger: 'hc[a-z]i[kc]_', rest: '[a-z0-9]{58}'}
    examples: {hit: hcaik_<lower58>, pass: hcaik_key}
  - id: rootly-key
    name: Rootly API key
    match: {trigger: 'rootly_', rest: '[0-9a-f]{64}'}
    examples: {hit: rootly_<hex64>, pass: rootly_api}
