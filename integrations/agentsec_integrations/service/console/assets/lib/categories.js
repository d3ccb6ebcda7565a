import { named, t } from "./words.js";

/** Those of the built-in pack. Any other is shown by its own name. */
const NAMES = {
  git: "Git",
  macos: "macOS",
  python: "Python",
  ai: t("AI services"),
  cloud: t("Cloud"),
  contact: t("Contact details"),
  development: t("Development tools"),
  finance: t("Finance"),
  identity: t("Identity"),
  secrets: t("Secrets"),
  services: t("Online services"),
  classifier: t("Classifier"),
  injection: t("Prompt injection"),
  jailbreaks: t("Jailbreaks"),
  containers: t("Containers"),
  credentials: t("Credentials"),
  databases: t("Databases"),
  destruction: t("Destruction"),
  execution: t("Running code"),
  guard: t("The guard itself"),
  ledger: t("Skill ledger"),
  "live-policy": t("Changes of policy"),
  network: t("Network"),
  packages: t("Packages"),
  permissions: t("Permissions"),
  policy: t("Policy"),
  scripting: t("Scripts"),
  service: t("This service"),
  system: t("System"),
  "windows-access": t("Windows: access"),
  "windows-evasion": t("Windows: evasion"),
  "windows-system": t("Windows: system"),
  agents: t("Particular agents"),
  chains: t("Chains of steps"),
  provenance: t("Provenance"),
  behaviour: t("Behaviour"),
  code: t("Code"),
  combinations: t("Combinations"),
  files: t("Bundled files"),
  instructions: t("Instructions"),
  signals: t("Signals"),
  file_operations: t("File operations"),
  intent_and_general: t("Intent"),
  network_security: t("Network"),
  persistence_supply_chain: t("Persistence and supply chain"),
  resource: t("Resources"),
  user_custom: t("Yours"),
  builtin_safe_skills: t("Trusted skill"),
  builtin_safe_action_types: t("Trusted tool"),
};

/** For a key such as `rules/git` or `agents/codex/user_custom`. */
export const titleOf = (key) =>
  key
    .split("/")
    .slice(1)
    .map((it) => named(NAMES, it))
    .join(" · ");
