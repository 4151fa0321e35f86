import { type Feedback, isRejection } from "../limit/limiter.ts";
import { SlowStart } from "../limit/slow-start.ts";
import type { Store } from "../limit/store.ts";
import { replay } from "./attempt-log.ts";
import type { AttemptRecord } from "./attempt-record.ts";
import { PacingStage } from "./pacing-stage.ts";
import { Queue } from "./queue.ts";
import { ScopeProber } from "./scope-prober.ts";
import { type Scope, ScopeSet, type ScopeSetOptions } from "./scope-set.ts";
import { ServerLimiter } from "./server-limiter.ts";
import { findSharedPattern, getSharedName, getSharedPatterns } from "./shared-scope.ts";
import type { Traits } from "./traits.ts";

const LIFETIME = 300_000;
/** Requests that are rejected before this many successes in a split scope were inside the wider limit after all. */
const SPLIT_CONFIRMATION_COUNT = 10;
/** Requests that seem to lie outside a limit may yet share it, as may a process that joins others. They start slowly. */
const CAUTIOUS_WINDOW = 2;

/** Which requests to one upstream share a rate limit. */
export class LimitScopes {
  readonly scopes: ScopeSet<PacingStage>;
  readonly #upstreamId: string;

  constructor(upstreamId: string, options: Pick<ScopeSetOptions<PacingStage>, "registry" | "getRecentAttempts">) {
    this.#upstreamId = upstreamId;
    this.scopes = new ScopeSet({
      ...options,
      lifetime: LIFETIME,
      createState: (scope, history) => {
        const limiter = new ServerLimiter(new SlowStart(history.length ? undefined : CAUTIOUS_WINDOW), scope.isExact);
        const stage = new PacingStage(
          limiter,
          new Queue(),
          new ScopeProber(scope, (trait, now) => this.#split(scope, trait, now)),
        );
        replay(history, stage);
        return stage;
      },
    });
  }

  /** Splits or merges the scope of an attempt whose outcome contradicts it. */
  correctScope(traits: Traits, feedback: Feedback, now: number): void {
    const { scopes } = this;
    const scope = scopes.find(traits);
    if (!scope) return;
    const { bucket } = feedback;
    // It was not that request's own problem after all.
    if (feedback.kind === "ok" && scope.isSplit && scope.isExact) return scopes.remove(scope, now);
    if (bucket && scope.bucket && bucket !== scope.bucket) {
      const [trait] = scope.getNovelTraits(traits);
      if (trait) this.#split(scope, trait, now).bucket = bucket;
      return;
    }
    const isTentative = scope.isSplit && !scope.isExact && !scope.bucket;
    if (isTentative && isRejection(feedback) && scope.state.limiter.acceptedCount < SPLIT_CONFIRMATION_COUNT) {
      scopes.remove(scope, now);
      scopes.find(traits)?.state.prober!.addRejection(scope.pattern.at(-1)!, now);
    }
  }

  /** Joins the scope that other processes have found for a request, if there is one. */
  subscribe(store: Store, traits: Traits, now: number): void {
    const scope = this.scopes.find(traits);
    if (scope?.state.limiter.shared || scope?.isSplit) return;
    const pattern = getSharedPatterns(traits).find((pattern) => store.read(getSharedName(this.#upstreamId, pattern)));
    if (!pattern) return;
    (scope ?? this.scopes.add(pattern, now)).state.limiter.share(store, getSharedName(this.#upstreamId, pattern));
  }

  /** Tells other processes of a rejection. */
  publish(store: Store, record: AttemptRecord, now: number): void {
    const traits = record.getTraits()!;
    const scope = this.scopes.find(traits);
    const pattern = scope && findSharedPattern(scope.pattern, traits);
    if (!pattern) return;
    const { limiter } = scope.state;
    limiter.share(store, getSharedName(this.#upstreamId, pattern)).publishBlock(limiter.getProbeTime(now) - now, now);
  }

  #split(scope: Scope<PacingStage>, trait: string, now: number): Scope<PacingStage> {
    const pattern = [...scope.pattern, trait];
    const found = this.scopes.find(pattern);
    return found?.pattern.length === pattern.length ? found : this.scopes.add(pattern, now, { isSplit: true });
  }
}
