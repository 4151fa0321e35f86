/** The error codes that AWS's SDKs classify as throttling (`THROTTLING_ERROR_CODES` in Smithy). */
const THROTTLING_CODE =
  /^(Throttling(Exception)?|(EC2|Request)?ThrottledException|RequestThrottled|(Bandwidth|Request)LimitExceeded|(LimitExceeded|ProvisionedThroughputExceeded|TooManyRequests|TransactionInProgress)Exception|PriorRequestNotComplete|SlowDown)$/i;

/** Accepts a bare code, or `namespace#Code:url` as in `x-amzn-errortype`, also if that header is repeated. */
export const isAwsThrottlingCode = (code: string): boolean =>
  code.split(/[#:,]/).some((part) => THROTTLING_CODE.test(part.trim()));
