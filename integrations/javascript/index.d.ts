// Fields are spelled as on the wire, where the service's /openapi.json describes them.

export type Outcome = "allow" | "ask" | "deny";
export type RiskLevel = "low" | "medium" | "high" | "critical";
export type Profile = "linux" | "macos" | "windows";

export interface Finding {
  rule_id: string;
  severity: "warn" | "deny";
  message: string;
  message_zh: string;
  /** In code points, not UTF-16 units: `[...text].slice(start, end)`. */
  start: number;
  end: number;
  evidence: string;
  detail: string;
  safer: string;
  risk_type: string;
  references: string[];
  script: string;
  advisory: boolean;
  category: string;
  type: string;
  confidence: number;
}

export interface Coverage {
  status: "complete" | "partial" | "unavailable";
  reasons: string[];
}

export interface ScanResult<Found = Finding> {
  verdict: "pass" | "warn" | "deny" | "error";
  findings: Found[];
  coverage: Coverage;
  language: string;
}

export interface Decision<Content = unknown> {
  outcome: Outcome;
  reason: string;
  risk_level: RiskLevel;
  findings: Finding[];
  coverage: Coverage;
  /** What to pass on in place of the checked text or result, or the arguments to call with. */
  content: Content | null;
  chain: string[];
  approval_id: string;
  observed: Outcome | null;
}

export interface Action {
  tool: string;
  arguments?: object;
  cwd?: string;
  call_id?: string;
}

export interface Step {
  action_type: string;
  action_detail: string;
  output?: unknown;
  called_at?: string;
}

export interface AnalyzeRequest {
  session_id: string;
  a_next: Step;
  prompt_session?: string;
  reason?: string;
  action_history?: Step[];
  prompt_history?: { text: string; actions?: Step[] }[];
  session_history?: { session_id: string; action_history: Step[] }[];
  os_type?: Profile | "harmony" | "";
  cwd?: string;
  agent_id?: string;
  metadata?: Record<string, unknown>;
}

export interface Analysis {
  decision: "Allow" | "Deny";
  outcome: Outcome;
  reason: string;
  risk_level: RiskLevel;
  risk_type: string;
  violated_layers: string[];
  violated_policy: string;
  violation_chain: [session: string, number: number, step: string][];
  policy: string;
  confidence: number;
  analysis_duration_ms: number;
  approval_id: string;
  degraded: string[];
  findings: Finding[];
}

export interface SessionOptions {
  task?: string;
  principal?: string;
  agent?: string;
  trusted?: boolean;
  sender?: string[];
  tools?: string[];
  can_ask?: boolean;
  rewrites?: boolean;
  profile?: Profile;
}

export interface SavedSession {
  id: string;
  /** Whoever holds it can speak in the session. Keep it from the model. */
  session: string;
  system_note: string;
}

type Id = "trace_id" | "session_id" | "run_id" | "call_id" | "tool_call_id" | "agent_name" | "principal";

export interface Recorded {
  context?: Partial<Record<Id, string>>;
}

export interface Search {
  categories?: ("credential" | "personal_data" | "custom")[];
  include_low_confidence?: boolean;
}

export interface PromptOptions extends Recorded {
  source?: string;
  mode?: "fast" | "standard" | "strict" | "multi_turn";
  history?: unknown[];
  response?: string;
}

/** The service refused the request, or gave no answer. Either way, nothing was allowed. */
export class ServiceError extends Error {
  /** The HTTP status, or 0 if there was none. */
  readonly status: number;
}

/** A guarded tool was not run. The message is fit to show to the model. */
export class BlockedError extends Error {
  readonly decision: Decision;
}

export class Client {
  constructor(options?: { url?: string; socketPath?: string; token?: string; timeoutMs?: number });
  health(): Promise<{ status: string; version: string; instance: string; port: number | null; layers: Record<string, boolean> }>;
  analyze(request: AnalyzeRequest): Promise<Analysis>;
  scanPrompt(text: string, options?: PromptOptions): Promise<ScanResult>;
  scanCode(code: string, options?: Recorded & { language?: string; cwd?: string }): Promise<ScanResult>;
  scanPii(text: string, options?: Recorded & Search): Promise<ScanResult>;
  scanSkill(
    files: Record<string, string>,
    options?: Recorded & { name?: string; binary_files?: Record<string, string> },
  ): Promise<ScanResult<Finding & { file: string; line: number }>>;
  redact<Data>(data: Data, options?: Search): Promise<Data>;
  approvalStatus(id: string): Promise<"waiting" | "approved" | "used" | "remembered" | "refused">;
  session(options?: SessionOptions): Promise<Session>;
  /** Any other route. */
  request<Answer = unknown>(method: string, path: string, body?: unknown): Promise<Answer>;
}

export class Session {
  /** Go on with a session that was saved, in any process. */
  constructor(client: Client, saved: SavedSession);
  readonly id: string;
  /** What to add to the system prompt. */
  readonly systemNote: string;
  save(): SavedSession;
  checkInput(text: string): Promise<Decision<string>>;
  checkAction(action: Action): Promise<Decision<Record<string, unknown>>>;
  checkResult<Output>(action: Action, output: Output): Promise<Decision<Output | string>>;
  checkOutput<Text>(text: Text, options?: { restoring?: boolean }): Promise<Decision<Text>>;
  /** The tool, with each call and result checked. A call that is not allowed throws `BlockedError`. */
  guard<Arguments extends object, Output>(
    tool: string,
    run: (args: Arguments) => Output | Promise<Output>,
    options?: { cwd?: string },
  ): (args: Arguments) => Promise<Output | string>;
}
