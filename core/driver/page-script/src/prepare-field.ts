// All the steps before a field gets keys, in one message. The core takes them one at a time for a
// field that needs scrolling, waiting or an explanation, or that has to do with a frame.

import { aim, IS_TOP } from "./aim.ts";
import { nextFrame } from "./animation.ts";
import { expectOn, FRAMES } from "./arrival.ts";
import { fieldId } from "./controls.ts";
import { matchesSelector } from "./dom.ts";
import { elementOf } from "./entries.ts";
import { fieldKind, fillProblem, focusOn, focusState } from "./fields.ts";
import { focusedElement } from "./flat-tree.ts";
import type { FieldPlan, PreparedField } from "./generated/messages.ts";
import { isSecret } from "./passwords.ts";

const FOR_KEYS = { scroll: null, enabled: true, keys: true, still: false, position: null };

export async function prepareField(named: number, plan: FieldPlan): Promise<PreparedField | null> {
  const id = fieldId(named);
  const field = elementOf(id);
  if (!IS_TOP || matchesSelector(field, FRAMES)) return null;
  if (plan.value !== null && fillProblem(id, plan.value)) return null;
  if ((await aim(id, FOR_KEYS)).problem) return null;
  const secret = isSecret(field);
  let kind = fieldKind(id);
  const focused = await focusOn(id, plan.caret);
  if (focused && plan.afterFrame) await nextFrame();
  // A field may change its type when it gets the focus, as a date field with a placeholder does.
  if (field.isConnected) kind = fieldKind(id);
  const active = focusedElement();
  const focus =
    active && field.isConnected && !matchesSelector(active, FRAMES) ? focusState() : null;
  if (focus) expectOn("keys", plan.value === null ? active : field, plan.value !== null);
  return { id, secret, kind, focused, focus };
}
