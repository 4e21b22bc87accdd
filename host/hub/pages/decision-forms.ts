import { html } from "hono/html";
import type { Decision, HubRelease } from "../../packages/hub/api.ts";
import { openDecisions } from "../moderation.ts";
import { type Content, type Markup, MODERATION_PATH } from "./markup.ts";

function reasonField(label: string): Markup {
  return html`<input type="text" name="reason" required maxlength="1000" aria-label="${label}"
    placeholder="${label}, for all to read">`;
}

const CONTROLS: Record<Decision["action"], Markup> = {
  approve: html`<button class="primary">Approve</button>`,
  reject: html`${reasonField("Why reject")} <button class="danger">Reject</button>`,
  revoke: html`${reasonField("Why revoke")} <button class="danger">Revoke</button>`,
  reaudit: html`<button>Audit again</button>`,
  erase: html`<label><input type="checkbox" required> It cannot be undone</label>
    <button class="danger">Erase its files</button>`,
};

/** Each has its own form, so that Enter in the reason for rejecting can never approve. */
export function decisionForms(release: HubRelease): Content {
  const { id, version, state } = release;
  const path = `${MODERATION_PATH}/mods/${id}/${version}`;
  const forms = openDecisions(release).map(
    (action) => html`<form class="inline ${action}" method="post" action="${path}">
      <input type="hidden" name="action" value="${action}">
      <input type="hidden" name="from" value="${state}">
      ${CONTROLS[action]}
    </form>`,
  );
  return html`<div class="decisions">${forms}</div>`;
}
