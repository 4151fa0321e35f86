import axios from "axios";
import { backoffAxios } from "backoff-fetch/axios";
import { FAST_RETRIES } from "../support/adapters.ts";

export const ADAPTERS = ["http", "fetch"];

/** An instance with retries, and its controls. `getReasons(type)` returns the reasons of its events of that type. */
export function createClient(adapter, options = {}, defaults = {}) {
  const events = [];
  const api = axios.create({ adapter, proxy: false, ...defaults });
  const controls = backoffAxios(api, { ...FAST_RETRIES, onEvent: (event) => events.push(event), ...options });
  const getReasons = (type) => events.filter((event) => event.type === type).map(({ reason }) => reason);
  return { api, controls, getReasons };
}
