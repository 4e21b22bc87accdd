// Generated code binds each name that a mod uses, once, at start-up.
import * as host from "../generated/host";
import { RESULT, resultText, Utf8 } from "./transfer";

export function bindComponent(name: string): u32 {
  const text = Utf8.of(name);
  return host.vocabularyComponent(text.pointer, text.length);
}

export function bindEvent(name: string): u32 {
  const text = Utf8.of(name);
  return host.vocabularyEvent(text.pointer, text.length);
}

export function bindField(name: string): u32 {
  const text = Utf8.of(name);
  return host.vocabularyField(text.pointer, text.length);
}

export function bindClass(id: string): u32 {
  const text = Utf8.of(id);
  return host.vocabularyClass(text.pointer, text.length);
}

export function bindDocument(id: string): u32 {
  const text = Utf8.of(id);
  const handle = host.vocabularyDocument(text.pointer, text.length);
  text.release();
  return handle;
}

export function bindColumn(component: string, field: string, type: string): u32 {
  const a = Utf8.of(component);
  const b = Utf8.of(field);
  const c = Utf8.of(type);
  return host.vocabularyColumn(a.pointer, a.length, b.pointer, b.length, c.pointer, c.length);
}

export function bindEventColumn(event: string, field: string, type: string): u32 {
  const a = Utf8.of(event);
  const b = Utf8.of(field);
  const c = Utf8.of(type);
  return host.vocabularyEventColumn(a.pointer, a.length, b.pointer, b.length, c.pointer, c.length);
}

export function flagSetting(name: string): bool {
  const text = Utf8.of(name);
  return host.settingsFlag(text.pointer, text.length);
}

export function numberSetting(name: string): f64 {
  const text = Utf8.of(name);
  return host.settingsNumber(text.pointer, text.length);
}

export function textSetting(name: string): string {
  const text = Utf8.of(name);
  host.settingsText(text.pointer, text.length, RESULT);
  return resultText();
}
