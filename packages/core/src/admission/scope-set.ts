import { setBounded } from "../base/bounded-map.ts";
import type { AttemptRecord } from "./attempt-record.ts";
import { isBodyField, isCredential, isId, matches, type Traits } from "./traits.ts";

/** Failures of this many dissimilar requests cover all that they have in common. Two can be a coincidence. */
const WIDENING_COUNT = 3;
/** It takes more to show that a limit is shared by credentials. */
const CREDENTIAL_WIDENING_COUNT = 8;
/** A request that fails in this many calls while others succeed has a problem of its own. */
const ISOLATION_COUNT = 3;
const MAX_CANDIDATE_COUNT = 16;
const MAX_FAILURE_COUNT = 16;
const MAX_SCOPE_COUNT = 10_000;

export interface ScopeState {
  /** Whether calls are waiting in it, or it would delay the next. */
  isBusy(now: number): boolean;
  /** Its calls belong to other scopes now. */
  dispose(now: number): void;
}

/** The requests that have all the traits of a pattern. */
export class Scope<State> {
  readonly pattern: Traits;
  state!: State;
  expiresAt = -Infinity;
  /** The server's own name for the limit. */
  bucket: string | undefined;
  /** Whether it has been shown to lie outside a wider scope. */
  isSplit = false;
  /** Whether it is one request's, and has never been widened. */
  isExact = false;
  /** The traits of the latest calls that failed in it, by call number. */
  readonly failures = new Map<number, Traits>();

  constructor(pattern: Traits) {
    this.pattern = pattern;
  }

  /** The traits of a request that none of those calls had, ids last. Any of them may put it outside the scope. */
  getNovelTraits(traits: Traits): string[] {
    const known = [this.pattern, ...this.failures.values()];
    const novel = traits.filter((trait) => !known.some((others) => others.includes(trait)));
    return novel.sort((a, b) => Number(isId(a)) - Number(isId(b)));
  }
}

/** Every scope of a client, oldest first, with a function that removes it. */
export type ScopeRegistry = Map<object, (now: number) => void>;

export interface ScopeSetOptions<State> {
  /** How long a scope is kept after its latest failure. */
  readonly lifetime: number;
  readonly registry: ScopeRegistry;
  /** The upstream's recent attempts, in send order. */
  getRecentAttempts(now: number): AttemptRecord[];
  /** `history` is the recent attempts that belong to the new scope. */
  createState(scope: Scope<State>, history: AttemptRecord[]): State;
}

const isAccepted = ({ feedback }: AttemptRecord): boolean => feedback?.kind === "ok";

/**
 * The scopes of one upstream. A first failure gets a scope for that request alone. Several of those are replaced by one
 * for the traits that they share, and requests that prove to be outside it get a narrower one. The narrowest applies.
 */
export class ScopeSet<State extends ScopeState> {
  readonly all = new Set<Scope<State>>();
  readonly #options: ScopeSetOptions<State>;
  /** Each scope is listed under one of its traits. */
  readonly #index = new Map<string, Set<Scope<State>>>();
  /** The scopes with the latest failures, which may be merged. */
  #candidates: Scope<State>[] = [];
  #sweepAt = Infinity;

  constructor(options: ScopeSetOptions<State>) {
    this.#options = options;
  }

  /** Removes expired scopes, and returns whether none is left. Healthy calls then need not compute their traits. */
  sweep(now: number): boolean {
    if (now > this.#sweepAt) {
      this.#sweepAt = now + this.#options.lifetime / 4;
      for (const scope of this.all) if (now > scope.expiresAt && !scope.state.isBusy(now)) this.remove(scope, now);
    }
    return !this.all.size;
  }

  find(traits: Traits): Scope<State> | undefined {
    let found: Scope<State> | undefined;
    for (let index = -1; index < traits.length; index++) {
      const listed = this.#index.get(index < 0 ? "" : traits[index]!);
      if (!listed) continue;
      for (const scope of listed) {
        if (scope.pattern.length > (found?.pattern.length ?? -1) && matches(scope.pattern, traits)) found = scope;
      }
    }
    return found;
  }

  /** Records a failure in the call's scope, or in a new one. */
  recordFailure(call: number, traits: Traits, bucket: string | undefined, now: number): Scope<State> {
    let scope =
      this.find(traits) ??
      this.#widen(
        traits.filter((trait) => !isBodyField(trait)),
        bucket,
        now,
      );
    if (this.#shouldIsolate(scope, call, traits, now)) {
      if (scope.pattern.length < traits.length) scope = this.add(traits, now, { isExact: true });
      scope.isSplit = true;
      this.#candidates = this.#candidates.filter((other) => other !== scope);
    }
    scope.bucket ??= bucket;
    scope.expiresAt = now + this.#options.lifetime;
    setBounded(scope.failures, call, traits, MAX_FAILURE_COUNT);
    if (this.#candidates[0] !== scope && !scope.isSplit) {
      this.#candidates = [scope, ...this.#candidates.filter((other) => other !== scope).slice(0, MAX_CANDIDATE_COUNT)];
    }
    return scope;
  }

  add(pattern: Traits, now: number, fields?: Partial<Scope<State>>): Scope<State> {
    const { registry, lifetime, createState, getRecentAttempts } = this.#options;
    const scope = Object.assign(new Scope<State>(pattern), fields);
    scope.expiresAt = now + lifetime;
    const getCount = (trait: string) => this.#index.get(trait)?.size ?? 0;
    const rarest = pattern.reduce(
      (best, trait) => (getCount(trait) <= getCount(best) ? trait : best),
      pattern[0] ?? "",
    );
    this.#index.set(rarest, (this.#index.get(rarest) ?? new Set()).add(scope));

    // A success from before the upstream's first failure has no traits, and may belong to any scope.
    const belongs = (traits: Traits | undefined) =>
      !traits || (matches(pattern, traits) && this.find(traits) === scope);
    const history = scope.isSplit ? [] : getRecentAttempts(now).filter((record) => belongs(record.getTraits()));
    scope.state = createState(scope, history);
    this.all.add(scope);
    this.#sweepAt = Math.min(this.#sweepAt, scope.expiresAt);
    setBounded(registry, scope, (now) => this.remove(scope, now), MAX_SCOPE_COUNT)?.(now);
    return scope;
  }

  remove(scope: Scope<State>, now: number): void {
    this.all.delete(scope);
    this.#options.registry.delete(scope);
    for (const trait of ["", ...scope.pattern]) {
      const listed = this.#index.get(trait);
      if (listed?.delete(scope) && !listed.size) this.#index.delete(trait);
    }
    this.#candidates = this.#candidates.filter((other) => other !== scope);
    if (!this.all.size) this.#sweepAt = Infinity;
    scope.state.dispose(now);
  }

  clear(now: number): void {
    for (const scope of this.all) this.remove(scope, now);
  }

  /** Whether such a request keeps failing, though others have succeeded between its last two failures. */
  #shouldIsolate(scope: Scope<State>, call: number, traits: Traits, now: number): boolean {
    if (scope.isSplit && scope.isExact) return false;
    const others = [...scope.failures].filter(([other, otherTraits]) => other !== call && matches(traits, otherTraits));
    if (others.length + 1 < ISOLATION_COUNT) return false;
    const attempts = this.#options.getRecentAttempts(now);
    const own = attempts.filter((record) => record.endedAt < Infinity && matches(traits, record.getTraits() ?? []));
    const since = own.at(-2)?.endedAt ?? Infinity;
    return !own.some(isAccepted) && attempts.some((record) => isAccepted(record) && record.sentAt > since);
  }

  /** Creates the narrowest scope that a request shares with enough others, which are otherwise all dissimilar. */
  #widen(traits: Traits, bucket: string | undefined, now: number): Scope<State> {
    const candidates = this.#candidates.filter((scope) => scope.bucket === bucket);
    const commonPatterns = candidates.map(({ pattern }) => traits.filter((trait) => pattern.includes(trait)));
    for (const common of commonPatterns.sort((a, b) => b.length - a.length)) {
      // What each member has beyond the common traits. No two members share any of it.
      const extras = [traits.filter((trait) => !common.includes(trait))];
      for (const { pattern } of candidates) {
        const extra = pattern.filter((trait) => !common.includes(trait));
        const isDissimilar = extras.every((other) => !extra.some((trait) => other.includes(trait)));
        if (isDissimilar && matches(common, pattern)) extras.push(extra);
      }
      if (!this.#canWiden(common, extras, now)) continue;
      const absorbed = candidates.filter(({ pattern }) => matches(common, pattern));
      for (const scope of absorbed) this.remove(scope, now);
      return this.add(common, now, { failures: new Map(absorbed.flatMap(({ failures }) => [...failures].slice(-2))) });
    }
    return this.add(traits, now, { isExact: true });
  }

  /** Under a limit for each credential, a new one succeeds first. Under a shared limit, most are rejected at once. */
  #canWiden(common: Traits, extras: Traits[], now: number): boolean {
    if (!extras.flat().some(isCredential)) return extras.length >= WIDENING_COUNT;
    if (extras.length < CREDENTIAL_WIDENING_COUNT) return false;
    const attempts = this.#options
      .getRecentAttempts(now)
      .filter((record) => record.feedback && matches(common, record.getTraits() ?? common));
    const accepted = new Set(attempts.filter(isAccepted).flatMap((record) => record.getTraits() ?? []));
    const neverAccepted = extras.filter((extra) => !extra.some((trait) => isCredential(trait) && accepted.has(trait)));
    const latest = attempts.slice(-2 * CREDENTIAL_WIDENING_COUNT);
    return neverAccepted.length >= CREDENTIAL_WIDENING_COUNT && 2 * latest.filter(isAccepted).length <= latest.length;
  }
}
