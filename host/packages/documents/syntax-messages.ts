import { quote } from "./quote.ts";

const MESSAGES: Record<string, string> = {
  InvalidNumberFormat: "this is not a JSON number. Write it like 12, -0.5 or 1e6.",
  UnexpectedEndOfNumber: "this number is unfinished. Write it like 12, -0.5 or 1e6.",
  PropertyNameExpected: "a key in double quotes is missing here.",
  ValueExpected: "a value is missing here.",
  ColonExpected: 'a ":" is missing between the key and its value.',
  CommaExpected: "a comma is missing before this.",
  CloseBraceExpected: 'a closing "}" is missing.',
  CloseBracketExpected: 'a closing "]" is missing.',
  EndOfFileExpected: "there is more text after the document ends. A file holds one document.",
  UnexpectedEndOfString: "this text has no closing quote. Write a line break inside text as \\n.",
  UnexpectedEndOfComment: "JSON has no comments. Remove this one.",
  InvalidUnicode: '"\\u" needs four hex digits. In a path, use "/" between folders.',
  InvalidEscapeCharacter: 'this text has a stray backslash. In a path, use "/" between folders.',
  InvalidCharacter: "this text holds a raw tab or control character. Write a tab as \\t.",
};

export const NOT_UTF8 =
  "the file is not UTF-8. " +
  "It may be UTF-16, which Windows PowerShell writes, or Windows-1252. Save it as UTF-8.";

const CURLY_QUOTE =
  'there is a curly quote here, as word processors type. Use straight double quotes (").';

function explainSymbol(symbol: string): string {
  if (symbol.includes("\0")) return NOT_UTF8;
  if (/^[“”„‘’]/.test(symbol)) return CURLY_QUOTE;
  if (symbol.startsWith("'")) return 'JSON has no single quotes. Use double quotes (").';
  if (symbol.startsWith("```")) {
    return "this is a Markdown code fence. Keep only the JSON inside it.";
  }
  if (symbol.startsWith("<<<<<<<")) return "this is an unresolved merge conflict. Resolve it.";
  if (/^[\s\p{Cf}]/u.test(symbol)) {
    const code = symbol.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    return `this is an invisible character (U+${code}), often pasted from a web page. Delete it.`;
  }
  if (/^(NaN|Infinity)/.test(symbol)) return "JSON has no NaN or Infinity. Write a finite number.";
  if (/^[-+.\d−]/.test(symbol)) return MESSAGES.InvalidNumberFormat;
  if (/^(true|false|null|none)$/i.test(symbol)) {
    return `${quote(symbol)} is not JSON. Write true, false or null, in lower case.`;
  }
  return `${quote(symbol)} is not JSON. Keys and text go in double quotes.`;
}

/** The message for one of jsonc-parser's errors, given the text from the faulty token on. */
export function explainSyntax(code: string, text: string, offset: number, length: number): string {
  if (text.trim() === "") return "the file is empty. It must hold a JSON object.";
  if (offset >= text.length) return "the file ends before the document does. Is it cut short?";
  if (length > 0 && /^0\d/.test(text.slice(offset - 1, offset + 1))) {
    return "a JSON number cannot start with 0. Remove the leading zeros.";
  }
  const token = text.slice(offset, offset + Math.max(1, length));
  if (code === "UnexpectedEndOfString" && /[“”]/.test(token)) return CURLY_QUOTE;
  return MESSAGES[code] ?? explainSymbol(token);
}
