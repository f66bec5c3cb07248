// Generated from the Structs of the routes by `make schemas`.

export type Address<T> =
  { [K in keyof T]?: string | number } | Array<[keyof T, string | number]>;

export interface Requests {
  "tap": [parameters: Record<string, never>, body: Tap];
  "hand": [parameters?: Address<HandWanted>];
  "evening": [parameters?: Address<EveningWanted>];
  "home": [parameters?: Address<Nothing>];
  "evenings": [parameters?: Address<Nothing>];
  "rules": [parameters?: Address<RulesWanted>];
  "guide": [parameters?: Address<RulesWanted>];
  "sample": [parameters?: Address<HandWanted>];
  "practice-rules": [parameters?: Address<Nothing>];
  "practise": [parameters: Record<string, never>, body: PracticeWanted];
  "practice-replay": [parameters: Record<string, never>, body: PracticeEnded];
  "correct": [parameters: Record<string, never>, body: Correction];
  "compare": [parameters: Address<HandToCompare>, body: Blob];
  "check": [parameters: Address<Nothing>, body: Blob];
  "import": [parameters: Address<Importing>, body: Blob];
  "merge": [parameters: Address<Merging>, body: Blob];
  "known": [parameters?: Address<Nothing>];
  "season": [parameters?: Address<Choice>];
  "player": [parameters?: Address<PlayerWanted>];
  "hands": [parameters?: Address<Choice>];
  "page": [parameters?: Address<PageWanted>];
  "page-contents": [parameters?: Address<PageWanted>];
  "backup": [parameters?: Address<Nothing>];
  "accounts": [parameters?: Address<AccountsWanted>];
  "pay": [parameters: Record<string, never>, body: PaymentMade];
  "paid": [parameters: Record<string, never>, body: LinesPaid];
  "take-back": [parameters: Record<string, never>, body: PaymentsToTakeBack];
  "money": [parameters: Record<string, never>, body: MoneySaid];
  "rename": [parameters: Record<string, never>, body: NewName];
  "verify": [parameters?: Address<ReceiptGiven>];
  "questions": [parameters?: Address<Nothing>];
  "sql": [parameters: Record<string, never>, body: Query];
  "sql.csv": [parameters?: Address<QueryToDownload>];
  "live": [parameters?: Address<Nothing>];
  "sent": [parameters?: Address<Sent>];
}

export interface Replies {
  "tap": TapAnswer;
  "hand": HandScreen;
  "evening": EveningScreen;
  "home": Home;
  "evenings": Evenings;
  "rules": RulesForm;
  "guide": Guide;
  "sample": HandScreen;
  "practice-rules": RulesForm;
  "practise": PracticeScreen;
  "practice-replay": PracticeReplay;
  "correct": Told;
  "compare": View;
  "check": Taken;
  "import": Taken;
  "merge": Taken;
  "known": Known;
  "season": ChosenView;
  "player": View;
  "hands": ChosenView;
  "page": SavedFile;
  "page-contents": PageContents;
  "backup": SavedFile;
  "accounts": AccountsScreen;
  "pay": Told;
  "paid": Told;
  "take-back": Told;
  "money": Told;
  "rename": RenameAnswer;
  "verify": ReceiptAnswer;
  "questions": Questions;
  "sql": View;
  "sql.csv": SavedFile;
  "live": ScorerScreen;
  "sent": Nothing;
}

export interface Tap {
  id: string;
  version: string;
  line?: string | null;
  begin?: Record<string, string> | null;
  end?: boolean;
  ask_first?: boolean;
  rules?: string | null;
  go_on?: boolean;
  scorer?: string;
  meant?: boolean;
}

export interface TapAnswer {
  screen: ScorerScreen;
  warnings: Array<string>;
  said: Array<string>;
  receipt?: string | null;
  error?: string | null;
  field?: string | null;
  preview?: string | null;
  held?: boolean;
}

export interface ScorerScreen {
  version: string;
  usual: Usual;
  known: Array<string>;
  evening_is: "ended" | "not begun" | "old" | "on";
  findings: Array<Flag>;
  hand: TableData | null;
  evening: number | null;
  last: string | null;
  outcome: string | null;
  advice: string;
  buttons: Array<Button>;
  at_once: Button | null;
  totals: Button | null;
  any_line: Array<Button>;
  table_lines: Array<Button>;
  between_hands: Array<Button>;
  unpaid: boolean;
  can_undo: boolean;
  revision: number;
  run?: string;
  serial?: number;
}

export interface Usual {
  players: Array<string>;
  game: string;
  table: string;
  currency: string;
  money: string;
  venue: string;
  date: string;
  rules: string;
  buy_in: string;
}

export interface Flag {
  severity: string;
  code: string;
  message: string;
}

export interface TableData {
  ref: number;
  id: string;
  title: string;
  occasion: string | null;
  rules: string;
  rules_in_words: string;
  seats: Array<SeatAtTheTable>;
  pot: string;
  pots: Array<number>;
  standing: string | null;
  lines: Array<string>;
}

export interface SeatAtTheTable {
  name: string;
  short: string;
  cards: Array<string>;
  holds: string | null;
  did: string;
  paid: number;
  took: number;
  purse: string;
  folded: boolean;
  deals: boolean;
  to_act: boolean;
}

export interface Button {
  label: string;
  line: string;
  asks: Array<Ask>;
  main: boolean;
  hint: string;
}

export interface Ask {
  kind: "amount" | "cards" | "choice" | "claim" | "text";
  title: string;
  before: string;
  after: string;
  optional: boolean;
  choices: Array<number | string>;
  all_in: boolean;
  types: Record<string, [number, number]>;
  needs_points: boolean;
  count: number;
  given: number | null;
  without: string;
  ranks: string;
  instead: Array<Button>;
  examples: Record<string, [string, string]>;
}

export interface HandWanted {
  ref?: number;
  from?: number;
  try?: Array<string>;
  review?: boolean;
}

export interface HandScreen {
  ref: number;
  id: string;
  title: string;
  occasion: string | null;
  about: string;
  players: Array<PlayerData>;
  dealer: number;
  steps: Array<StepData>;
  resultStep: number | null;
  winners?: Array<number> | null;
  verdict?: string | null;
  money?: string | null;
  result?: string | null;
  awards?: Array<string> | null;
  pots?: Array<[number, string]> | null;
  evening?: number | null;
  previous?: number | null;
  next?: number | null;
  key?: string | null;
  reviewed?: boolean;
  views?: Record<string, Array<GlimpseData>> | null;
  revision: number;
  lines: Array<string>;
  mends: number;
  owing: boolean;
  firm: boolean;
  totals: Button;
  dispute: number | null;
  offers?: Array<string> | null;
  side_pot?: Button | null;
  rulings?: Array<Button> | null;
  versions?: Array<VersionData> | null;
  header?: Record<string, string | number> | null;
}

export interface PlayerData {
  name: string;
  short: string;
}

export interface StepData {
  text: string;
  pot: string;
  seats: Array<SeatData | null>;
  comment?: string | null;
  hint?: string | null;
  draw?: string | null;
  review?: string | null;
  standing?: string | null;
  label?: string | null;
  coins?: number | null;
  actor?: number | null;
  left?: string | null;
  drawn?: string | null;
  pays_out?: boolean;
  came?: number | null;
  carried?: number | null;
  pots?: Array<[number, string]> | null;
  turn?: number | null;
  flags?: Array<Flag> | null;
  costly?: boolean;
  chances?: Array<string> | null;
  shares?: Array<number> | null;
}

export type SeatData = [string, string | null, string, boolean, number];

export interface GlimpseData {
  text: string;
  cards: Record<string, [string, string | null]>;
}

export interface VersionData {
  time: string;
  html: string;
  what: string;
}

export interface EveningWanted {
  ref?: number;
}

export interface EveningScreen {
  title: string;
  html: string;
  receipt: string | null;
  only_here: boolean;
}

export interface Nothing {
}

export interface Home {
  evenings: Array<EveningListed>;
  only_here: string | null;
  period: string;
  leaders: Array<Leader>;
  to_pay: Array<string>;
  more_to_pay: number;
  questions: number;
}

export interface EveningListed {
  title: string;
  about: string;
  ref: number;
  only_here: boolean;
}

export interface Leader {
  place: number;
  name: string;
  result: string;
}

export interface Evenings {
  evenings: Array<EveningListed>;
  only_here: string | null;
}

export interface RulesWanted {
  rules?: string;
  set?: string | null;
  rule?: string | null;
  value?: string;
}

export interface RulesForm {
  rules: string;
  set: SetListed;
  sets: Array<SetListed>;
  controls: Array<Control>;
}

export interface SetListed {
  name: string;
  title: string;
  sentence: string;
}

export interface Control {
  rule: string;
  label: string;
  kind: "choice" | "number" | "points";
  value: string;
  options: Array<[string, string]>;
  meaning: string;
}

export interface Guide {
  in_words: string;
  html: string;
}

export interface PracticeWanted {
  do: "begin" | "computer" | "hint" | "let go" | "line" | "next hand" | "show" | "try a logged hand" | "try again";
  sitting?: string | null;
  begin?: PracticeBegun | null;
  line?: string;
  ref?: number;
  step?: number;
  taught?: Array<string>;
}

export interface PracticeBegun {
  rivals: number;
  rules: string;
  strength: "beginner" | "best";
  seed: number;
}

export interface PracticeScreen {
  sitting: string;
  waits_for: "computer" | "nobody" | "you";
  table: TableData;
  cards: Array<string>;
  holds: string | null;
  comment: string;
  lessons: Record<string, string>;
  score: string;
  buttons: Array<Button>;
  changing: Changing | null;
  may_let_go: boolean;
  hint: string | null;
  picked: Array<string>;
  result: string | null;
}

export interface Changing {
  line: string;
  least: number;
  most: number;
  hint: string;
}

export interface PracticeEnded {
  sitting: string;
  review?: boolean;
}

export interface PracticeReplay {
  hand: HandData;
  text: string;
  own: Array<number>;
}

export interface HandData {
  ref: number;
  id: string;
  title: string;
  occasion: string | null;
  about: string;
  players: Array<PlayerData>;
  dealer: number;
  steps: Array<StepData>;
  resultStep: number | null;
  winners?: Array<number> | null;
  verdict?: string | null;
  money?: string | null;
  result?: string | null;
  awards?: Array<string> | null;
  pots?: Array<[number, string]> | null;
  evening?: number | null;
  previous?: number | null;
  next?: number | null;
  key?: string | null;
  reviewed?: boolean;
  views?: Record<string, Array<GlimpseData>> | null;
}

export interface Correction {
  ref: number;
  revision: number;
  change: string;
  preview?: boolean;
}

export interface Told {
  said: string;
  html?: string | null;
  offers?: Array<Offer>;
  payments?: Array<string>;
  gone?: boolean;
  ref?: number | null;
}

export interface Offer {
  label: string;
  ref: number;
  revision: number;
  change: string;
  preview?: boolean;
}

export interface HandToCompare {
  ref?: number;
}

export interface View {
  html: string;
}

export interface Taken {
  said: Array<string>;
  warnings: Array<string>;
  text: string;
  problems: Array<Problem>;
  clash?: string | null;
  backup?: boolean;
  forks?: Array<ForkData> | null;
  clashes?: string;
  needs_a_table?: boolean;
}

export interface Problem {
  source: string;
  line: number;
  column: number;
  message: string;
  text: string;
}

export interface ForkData {
  key: string;
  html: string;
  can_keep_both: boolean;
}

export interface Importing {
  as?: "add" | "correction" | "more";
}

export interface Merging {
  preview?: boolean;
  table?: string | null;
  ours?: Array<string>;
  theirs?: Array<string>;
  both?: Array<string>;
}

export interface Known {
  games: Array<string>;
  players: Array<string>;
}

export interface Choice {
  game?: string | null;
  player?: string | null;
  since?: string | null;
  until?: string | null;
  verdict?: string | null;
}

export interface ChosenView {
  games: Array<string>;
  players: Array<string>;
  html: string;
}

export interface PlayerWanted {
  game?: string | null;
  player?: string | null;
  since?: string | null;
  until?: string | null;
  verdict?: string | null;
  name?: string;
}

export interface PageWanted {
  game?: string | null;
  player?: string | null;
  since?: string | null;
  until?: string | null;
  verdict?: string | null;
  evening?: number;
  hand?: number;
  seen_by?: string | null;
  as_text?: boolean;
}

export interface SavedFile {
  name: string;
  text: string;
  events: number;
}

export interface PageContents {
  secrets: string;
  players: Array<string>;
  decide_a_verdict: boolean;
}

export interface AccountsWanted {
  game?: string | null;
  all_payments?: boolean;
}

export interface AccountsScreen {
  html: string;
  payments_html: string;
  has_more_payments: boolean;
  payments: Array<Debt>;
  questions: Array<Question>;
  players: Array<string>;
  currencies: Array<string>;
  today: string;
  seen: number;
}

export interface Debt {
  from: string | null;
  to: string | null;
  amount: number;
  currency: string | null;
}

export interface Question {
  hand: string;
  doubt: string;
  kind: "counts" | "mixed-money" | "not-firm" | "objection" | "paid-twice" | "undeclared" | "unknown-money";
  currency: string | null;
  figures: Record<string, number>;
  answer: string;
}

export interface PaymentMade {
  payer: string | null;
  payee: string | null;
  amount: number;
  seen: number;
  currency?: string | null;
  date?: string | null;
  note?: string | null;
}

export interface LinesPaid {
  lines: Array<Debt>;
  hand?: number;
  evening?: string | null;
  money?: "coins" | "counters" | null;
}

export interface PaymentsToTakeBack {
  ids: Array<string>;
}

export interface MoneySaid {
  evening: string;
  money: "coins" | "counters" | null;
}

export interface NewName {
  old: string;
  new: string;
  preview?: boolean;
}

export interface RenameAnswer {
  said: string;
  undo: NewName | null;
}

export interface ReceiptGiven {
  receipt?: string | null;
}

export interface ReceiptAnswer {
  ok: boolean;
  said: Array<string>;
  receipt: string | null;
}

export interface Questions {
  questions: Array<[string, string]>;
}

export interface Query {
  query: string;
}

export interface QueryToDownload {
  q?: string;
}

export interface Sent {
  from?: number;
}
