import { expect, test } from "vitest";
import { runJob } from "../../bench/gateways/job.ts";
import { isInstalled, createNginxLimitReq } from "../../bench/gateways/programs.ts";
import { createProductClient } from "../../simulation/index.ts";
import { peers } from "../../bench/lib/peers.ts";

const canRun = process.platform === "linux" && isInstalled("nginx");
const job = { gateway: createNginxLimitReq(50, 20), limit: { perSecond: 50, burst: 20 }, calls: 400, serviceMs: 20 };

// CI installs nginx, so there its absence is a failure.
test.runIf(canRun || process.env.CI === "true")(
  "a batch through nginx's limit_req, which rejects with 503, loses no call and causes few rejections",
  { timeout: 120_000 },
  async () => {
    const [ours, plain] = await Promise.all([
      runJob(job, createProductClient),
      runJob(job, peers["fetch-retry tuned"]),
    ]);
    expect(ours.lostPct).toBe(0);
    expect(ours.rejectedPerCall).toBeGreaterThan(0);
    expect(ours.rejectedPerCall).toBeLessThan(plain.rejectedPerCall / 4);
  },
);
