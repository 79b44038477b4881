// Text that has been through other hands: a web page or a word processor, or the log of a compiler.
#include "text/read/grammar.h"

#include "support/utf8.h"
#include "text/scan.h"
#include "text/text.h"

typedef struct Lookalike {
  uint16_t first; // code point
  uint16_t last;
  char meant[4];
  char name[32];
} Lookalike;

static const Lookalike lookalikes[] = {
    {0x00A0, 0x00A0, " ", "a no-break space"},          {0x00AD, 0x00AD, "", "a soft hyphen"},
    {0x00D7, 0x00D7, "x", "a multiplication sign"},     {0x2000, 0x200A, " ", "a typeset space"},
    {0x200B, 0x200F, "", "an invisible character"},     {0x2010, 0x2015, "-", "a typeset dash"},
    {0x201C, 0x201F, "\"", "a typeset quotation mark"}, {0x2026, 0x2026, "...", "an ellipsis"},
    {0x2028, 0x2029, " ", "a typeset line break"},      {0x202A, 0x202E, "", "an invisible character"},
    {0x202F, 0x202F, " ", "a narrow no-break space"},   {0x2060, 0x2069, "", "an invisible character"},
    {0x2212, 0x2212, "-", "a typeset minus sign"},      {0x3000, 0x3000, " ", "an ideographic space"},
    {0xFEFF, 0xFEFF, "", "a byte order mark"},          {0xFF0C, 0xFF0C, ",", "a full-width comma"},
    {0xFF1A, 0xFF1A, ":", "a full-width colon"},        {0xFF1B, 0xFF1B, ";", "a full-width semicolon"},
};

// The input's padding ends a character that is cut short.
static Character character_at(const char *at) { return utf8_first((Str){at, UTF8_LONGEST}); }

static const Lookalike *lookalike_at(const char *at) {
  const Character character = character_at(at);
  for (size_t i = 0; character.size && i < COUNT_OF(lookalikes); i++) {
    if (character.code >= lookalikes[i].first && character.code <= lookalikes[i].last)
      return &lookalikes[i];
  }
  return NULL;
}

size_t foreign_blank_size(const char *at) {
  const Lookalike *const lookalike = lookalike_at(at);
  return lookalike && lookalike->meant[0] <= ' ' ? character_at(at).size : 0;
}

typedef struct Search {
  const char *at;
  const char *end;
  bool in_typeset_string; // which lasts to the end of its line at most
} Search;

static bool is_typeset_quote(const char *at) { return lookalike_at(at) && *lookalike_at(at)->meant == '"'; }

static const char *after(const char *at, const char *end, char c) {
  const char *const found = memchr(at, c, (size_t)(end - at));
  return found ? found + 1 : end;
}

// The next character beyond ASCII outside strings and comments, or null.
static const char *next_foreign(Search *search) {
  while (search->at < search->end) {
    const char *const at = search->at++;
    if ((uint8_t)*at >= 0x80 && (!search->in_typeset_string || is_typeset_quote(at))) {
      search->in_typeset_string ^= is_typeset_quote(at);
      search->at = at + max_u32(character_at(at).size, 1);
      return at;
    }
    if (search->in_typeset_string)
      search->in_typeset_string = *at != '\n' && *at != '"';
    else if (*at == '"' || *at == ';')
      search->at = after(search->at, search->end, *at == '"' ? '"' : '\n');
    else if (at[0] == '/' && at[1] == '*')
      search->at = skip_block_comment(at, search->end) ? skip_block_comment(at, search->end) : search->end;
  }
  return NULL;
}

static Search search_in(Str input) { return (Search){input.data, input.data + input.size, false}; }

bool text_has_foreign_character(const Module *module) {
  Search search = search_in(module->input);
  const char *at = next_foreign(&search);
  while (at && !lookalike_at(at))
    at = next_foreign(&search);
  return at;
}

static void report_character(Parser *p, const char *at) {
  const Character character = character_at(at);
  const Lookalike *const lookalike = lookalike_at(at);
  Buffer code = {.arena = p->arena};
  put_text(&code, character.size ? "U+" : "the byte 0x");
  put_hex(&code, character.size ? character.code : (uint8_t)*at,
          character.size ? max_u32((bit_length(character.code) + 3) / 4, 4) : 2);
  if (!lookalike) {
    complain(p, RULE_SYNTAX, pos_of(p, at), "%S is beyond ASCII, so a name that has it must be in quotes",
             buffer_str(&code));
    return;
  }
  const char *const mend = !*lookalike->meant ? "delete it"
                           : *lookalike->meant == ' '
                               ? "write a plain space"
                               : findings_format(p->findings, "write `%s`", lookalike->meant);
  complain(p, RULE_SYNTAX, pos_of(p, at), "%S is %s; %s", buffer_str(&code), lookalike->name, mend);
  report_replacement(p->findings, character.size, str_of(lookalike->meant));
}

static bool is_at_foreign_character(const Parser *p, const Finding *finding) {
  return finding->rule == RULE_SYNTAX && finding->site.pos < p->module->input.size &&
         (uint8_t)p->module->input.data[finding->site.pos] >= 0x80;
}

void report_foreign_characters(Parser *p) {
  bool any = false;
  for (uint32_t i = 0; i < p->findings->list.count; i++)
    any |= is_at_foreign_character(p, &p->findings->list.items[i]);
  Search search = search_in(p->module->input);
  const uint32_t earlier = p->findings->list.count;
  const char *name_end = search.at;
  for (const char *at = NULL; any && (at = next_foreign(&search));) {
    if (lookalike_at(at) || at > name_end) // one is enough for a name
      report_character(p, at);
    name_end = lookalike_at(at) ? at : skip_class(search.at, CHAR_NAME);
  }
  for (uint32_t i = 0; i < earlier && earlier < p->findings->list.count; i++) {
    if (is_at_foreign_character(p, &p->findings->list.items[i]))
      p->findings->list.items[i].releases = NO_RELEASE;
  }
}

// `opt -print-after-all` and its kin start each part with such a line, in some releases as a comment.
static bool is_dump_heading(Str line) {
  if (!str_consume(&line, STR("; ")))
    str_consume(&line, STR("# "));
  return str_starts_with(line, STR("*** IR Dump "));
}

bool report_pass_dump(Parser *p) {
  if (findings_against(p->findings, EFFECT_ERROR) != ALL_RELEASES)
    return false;
  uint32_t count = 0;
  const char *first = NULL;
  for (Str rest = p->module->input; rest.size;) {
    const Str line = str_split(&rest, '\n');
    if (is_dump_heading(line) && !count++)
      first = line.data;
  }
  if (count < 2)
    return false;
  p->findings->list.count = 0;
  complain(p, RULE_SYNTAX, pos_of(p, first), "this is a dump of %u passes, not a module", count);
  report_note(p->findings, site_at(POS_NONE),
              "with `-print-module-scope`, each part of the dump is a whole module that can be cut out");
  return true;
}
