#include "diag/findings.h"

#include "diag/message.h"
#include "support/sort.h"

static const char *format_with(Findings *findings, const char *format, va_list arguments) {
  Scratch scratch;
  Buffer text = {.arena = scratch_open(&scratch)};
  message_format(&text, findings, format, arguments);
  findings_spend(findings, text.size);
  const char *const message = arena_str(findings->arena, buffer_str(&text)).data;
  scratch_close(&scratch);
  return message;
}

const char *findings_format(Findings *findings, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *const message = format_with(findings, format, arguments);
  va_end(arguments);
  return message;
}

void report_with(Findings *findings, Rule rule, Releases releases, Site site, const char *format,
                 va_list arguments) {
  const Finding finding = {.rule = rule,
                           .releases = releases,
                           .site = site,
                           .message = format_with(findings, format, arguments),
                           .is_said_once = rule == RULE_RELEASE || rule == RULE_DROPPED};
  ARRAY_PUSH(findings->arena, &findings->list, finding);
}

void report(Findings *findings, Rule rule, Releases releases, Site site, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_with(findings, rule, releases, site, format, arguments);
  va_end(arguments);
}

void report_note(Findings *findings, Site site, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  ARRAY_LAST(&findings->list).note = format_with(findings, format, arguments);
  ARRAY_LAST(&findings->list).note_site = site;
  va_end(arguments);
}

void report_replacement(Findings *findings, size_t size, Str text) {
  ARRAY_LAST(&findings->list).replacement = arena_str(findings->arena, text).data;
  ARRAY_LAST(&findings->list).replaced_size = (uint32_t)size;
}

void report_new_construct(Findings *findings, Pos pos, Releases accepted, const char *name, uint32_t place) {
  // Two constructs may want one place, so the later one moves on to the next that is free.
  for (uint32_t tries = 0; tries < CONSTRUCT_MEMORY && findings->noted[place].name; tries++) {
    if (findings->noted[place].name == name && findings->noted[place].accepted == accepted)
      return;
    place = (place + 1) % CONSTRUCT_MEMORY;
  }
  findings->noted[place].name = name;
  findings->noted[place].accepted = accepted;
  report(findings, RULE_RELEASE, EXCEPT(accepted), site_at(pos), strchr(name, ' ') ? "%s" : "`%s`", name);
}

void findings_absorb(Findings *findings, Findings *from) {
  for (uint32_t i = 0; i < from->list.count; i++) {
    Finding finding = from->list.items[i];
    finding.message = arena_str(findings->arena, str_of(finding.message)).data;
    if (finding.note)
      finding.note = arena_str(findings->arena, str_of(finding.note)).data;
    if (finding.replacement)
      finding.replacement = arena_str(findings->arena, str_of(finding.replacement)).data;
    ARRAY_PUSH(findings->arena, &findings->list, finding);
  }
  from->list.count = 0;
}

static int compare_findings(const void *left, const void *right, const void *context) {
  (void)context;
  const Finding *const a = left;
  const Finding *const b = right;
  const uint32_t a_keys[] = {a->site.pos, a->site.global, a->site.local, a->rule, a->releases};
  const uint32_t b_keys[] = {b->site.pos, b->site.global, b->site.local, b->rule, b->releases};
  for (size_t i = 0; i < COUNT_OF(a_keys); i++) {
    if (a_keys[i] != b_keys[i])
      return a_keys[i] < b_keys[i] ? -1 : 1;
  }
  return strcmp(a->message, b->message);
}

// Whether a construct is among the first `count` findings; if not, it is remembered as the next.
static bool is_repeated_construct(Arena *arena, HashMap *seen, const Finding *list, uint32_t count,
                                  const Finding *construct) {
  for (uint64_t key = hash_bytes(construct->message, strlen(construct->message));;
       key = hash_map_next_key(key)) {
    uint32_t *const place = hash_map_slot(arena, seen, key);
    if (!*place) {
      *place = count + 1;
      return false;
    }
    const Finding *const earlier = &list[*place - 1];
    if (earlier->releases == construct->releases && !strcmp(earlier->message, construct->message))
      return true;
  }
}

void findings_settle(Findings *findings) {
  Finding *const list = findings->list.items;
  sort_stable(list, findings->list.count, sizeof(Finding), compare_findings, NULL);
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  HashMap constructs = {0};
  uint32_t kept = 0;
  for (uint32_t i = 0; i < findings->list.count; i++) {
    if (!list[i].releases || (kept && !compare_findings(&list[kept - 1], &list[i], NULL)))
      continue;
    if (!list[i].is_said_once || !is_repeated_construct(arena, &constructs, list, kept, &list[i]))
      list[kept++] = list[i];
  }
  findings->list.count = kept;
  scratch_close(&scratch);
}

Releases findings_against(const Findings *findings, Effect effect) {
  Releases releases = NO_RELEASE;
  for (uint32_t i = 0; i < findings->list.count; i++) {
    if (rule_effect(findings->list.items[i].rule) == effect)
      releases |= findings->list.items[i].releases;
  }
  return releases;
}
