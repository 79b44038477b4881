// Numbers and strings that are spelt as other languages spell them, and what to write instead.
#include "text/read/grammar.h"

#include "text/float_text.h"
#include "text/scan.h"

#include <strings.h>

static const uint64_t DOUBLE_SIGN = 1ULL << 63;
static const uint64_t DOUBLE_NAN = 0x7FF8000000000000;

// As a literal of the type, which is at most a double.
static Str spell_double(Parser *p, TypeId type, uint64_t bits) {
  Buffer spelling = {.arena = p->arena};
  put_float(&spelling, type, (FloatBits){type == TY_DOUBLE ? bits : narrow_double(bits, type), 0});
  return buffer_str(&spelling);
}

static bool is_word(Str text, const char *word) {
  return text.size == strlen(word) && !strncasecmp(text.data, word, text.size);
}

// Empty unless it is a name for infinity or NaN.
static Str respell_name(Parser *p, TypeId type, Str text) {
  const uint64_t sign = text.data[0] == '-' ? DOUBLE_SIGN : 0;
  text = str_after(text, sign || text.data[0] == '+');
  if (is_word(text, "nan"))
    return spell_double(p, type, sign | DOUBLE_NAN);
  return is_word(text, "inf") || is_word(text, "infinity") ? spell_double(p, type, sign | DOUBLE_INFINITY)
                                                           : STR("");
}

// Empty unless it is a decimal number that lacks its point, or the digit before that.
static Str respell_decimal(Parser *p, TypeId type, Str text) {
  Buffer spelling = {.arena = p->arena};
  put_text(&spelling, str_consume(&text, STR("-")) ? "-" : "");
  const Str whole = str_take_digits(&text);
  const Str fraction = str_consume(&text, STR(".")) ? str_take_digits(&text) : STR("");
  put_str(&spelling, whole.size ? whole : STR("0"));
  put_char(&spelling, '.');
  put_str(&spelling, fraction.size ? fraction : STR("0"));
  put_str(&spelling, text);
  if (str_consume(&text, STR("e")) || str_consume(&text, STR("E"))) {
    text = str_after(text, text.size && (text.data[0] == '-' || text.data[0] == '+'));
    if (!str_take_digits(&text).size)
      return STR("");
  }
  if (text.size || !(whole.size || fraction.size))
    return STR("");
  const uint64_t bits = decimal_to_double(buffer_str(&spelling));
  const bool is_exact = type == TY_DOUBLE || widen_to_double(narrow_double(bits, type), type) == bits;
  return is_exact ? buffer_str(&spelling) : spell_double(p, type, bits);
}

void check_float_spelling(Parser *p, TypeId type) {
  if (type > TY_DOUBLE)
    return;
  const char *end = token(p)->start;
  while (char_is(*end, CHAR_NAME) || *end == '+')
    end++;
  const Str text = str_between(token(p)->start, end);
  const Str name = respell_name(p, type, text);
  const Str spelling = name.size ? name : respell_decimal(p, type, text);
  if (!spelling.size)
    return;
  const bool is_integer = at(p, TOKEN_INTEGER) && end == token(p)->end;
  complain(p, at(p, TOKEN_INTEGER) ? RULE_LITERAL : RULE_SYNTAX, here(p),
           is_integer ? "%S is an integer, but the type is %T" : "`%S` is not how a %T is written", text,
           type);
  report_note(p->findings, site_at(POS_NONE), "write %S", spelling);
  report_replacement(p->findings, text.size, spelling);
  guard_fail();
}

// An escape that LLVM does not have, and so keeps letter by letter.
typedef struct ForeignEscape {
  uint32_t size; // 0 if there is none
  uint8_t byte;
} ForeignEscape;

static bool is_hex_pair(const char *at) {
  return char_is(at[0], CHAR_HEX_DIGIT) && char_is(at[1], CHAR_HEX_DIGIT);
}
static uint8_t hex_pair(const char *at) {
  return (uint8_t)(hex_digit_value(at[0]) << 4 | hex_digit_value(at[1]));
}

// After the backslash.
static ForeignEscape foreign_escape(const char *at) {
  static const char letters[] = "abefnrtv0'";
  static const char bytes[] = "\a\b\033\f\n\r\t\v\0'";
  const Str extension = STR("ffffff"); // what printf makes of a negative char
  if (!strncasecmp(at, extension.data, extension.size) && is_hex_pair(at + extension.size))
    return (ForeignEscape){(uint32_t)extension.size + 3, hex_pair(at + extension.size)};
  if (*at == 'x' && is_hex_pair(at + 1))
    return (ForeignEscape){4, hex_pair(at + 1)};
  const char *const letter = *at && !is_hex_pair(at) ? strchr(letters, *at) : NULL;
  return letter ? (ForeignEscape){2, (uint8_t)bytes[letter - letters]} : (ForeignEscape){0};
}

// Returns false if the string has no such escape.
static bool hint_at_escapes(Parser *p, const Token *string, uint64_t length) {
  const char *const start = p->module->input.data + ARRAY_LAST(&p->findings->list).site.pos;
  Buffer mended = {.arena = p->arena};
  uint64_t size = string->text.size;
  for (const char *at = start; at < string->end;) {
    const ForeignEscape escape =
        *at == '\\' && at > string->start ? foreign_escape(at + 1) : (ForeignEscape){0};
    const Str written = {at, escape.size ? escape.size : 1U + (at[0] == '\\' && at[1] == '\\')};
    at += written.size;
    if (!escape.size) {
      put_str(&mended, written);
      continue;
    }
    put_char(&mended, '\\');
    put_hex(&mended, escape.byte, 2);
    if (size == string->text.size)
      report_note(p->findings, site_at(pos_of(p, written.data)),
                  "an escape is a backslash and two hexadecimal digits, so write `%S` for `%S`",
                  str_after(buffer_str(&mended), mended.size - 3), written);
    size -= written.size - (is_hex_pair(written.data + 1) ? 3 : 1);
  }
  if (size == length)
    report_replacement(p->findings, (size_t)(string->end - start), buffer_str(&mended));
  return size != string->text.size;
}

void hint_at_string(Parser *p, const Token *string, uint64_t length) {
  if (hint_at_escapes(p, string, length))
    return;
  const Str text = string->text;
  const Site nowhere = site_at(POS_NONE);
  const bool lacks_nul = length == text.size + 1 && (!text.size || text.data[text.size - 1]);
  const bool is_element = p->depth > 1; // so that its type is not free
  if (lacks_nul)
    report_note(p->findings, nowhere, "end it with `\\00`, or write [%U x i8]", (uint64_t)text.size);
  else if (is_element && length > text.size)
    report_note(p->findings, nowhere, "fill it up with %U more `\\00`", length - text.size);
  else
    report_note(p->findings, nowhere, "write [%U x i8]; an escape such as `\\0A` is one byte",
                (uint64_t)text.size);
}
