// Putting the verdict into words: a finding's message, and what the releases have to do with it.
#include "api/link.h"
#include "api/place.h"

typedef struct Wording {
  irk_module *handle;
  Findings words; // only for formatting
  irk_diagnostic *first;
  irk_diagnostic *last;
} Wording;

typedef struct Question {
  uint32_t index;
  const irk_diagnostic *answer;
} Question;

static void add(Wording *wording, irk_diagnostic *diagnostic) {
  if (wording->last)
    wording->last->note = diagnostic;
  else
    wording->first = diagnostic;
  wording->last = diagnostic;
}

static void say(Wording *wording, Site site, irk_severity severity, const char *message) {
  add(wording, diagnostic_at(wording->handle, site, 0, severity, message));
}

static void hint(Wording *wording, const char *message) {
  say(wording, site_at(POS_NONE), IRK_NOTE, message);
}

// Says where a release that lacks the construct stands to those that have it.
static const char *describe_construct(Findings *words, const Finding *construct, Release lacking) {
  const Releases having = EXCEPT(construct->releases);
  if (!having)
    return findings_format(words, "%s is in no release from LLVM %u to %u", construct->message,
                           RELEASE_OLDEST, RELEASE_NEWEST);
  if (having & SINCE(lacking))
    return findings_format(words, "%s needs LLVM %u", construct->message,
                           releases_oldest(having & SINCE(lacking)));
  return findings_format(words, "%s was last accepted by LLVM %u", construct->message,
                         releases_newest(having));
}

// Another construct that no release has together with this one, or null.
static const Finding *rival_of(const Findings *findings, const Finding *construct) {
  for (uint32_t i = 0; i < findings->list.count; i++) {
    const Finding *const other = &findings->list.items[i];
    if (other->rule == RULE_RELEASE && other->releases != ALL_RELEASES &&
        (other->releases | construct->releases) == ALL_RELEASES)
      return other;
  }
  return NULL;
}

static void word_construct(Wording *wording, const Finding *construct, Listed listed) {
  const Reading *const reading = &wording->handle->reading;
  Findings *const words = &wording->words;
  const bool was_chosen = !wording->handle->options.verdict_release && !listed.objector;
  const Finding *const rival =
      was_chosen && construct->releases != ALL_RELEASES ? rival_of(&reading->findings, construct) : NULL;
  if (!rival) {
    const Release lacking = listed.objector ? listed.objector : reading->verdict.release;
    say(wording, construct->site, listed.severity, describe_construct(words, construct, lacking));
    return;
  }
  say(wording, construct->site, listed.severity,
      findings_format(words, "no release has both %s (%R) and %s (%R)", construct->message,
                      EXCEPT(construct->releases), rival->message, EXCEPT(rival->releases)));
  say(wording, rival->site, IRK_NOTE, findings_format(words, "%s is used here", rival->message));
}

static void word_rule(Wording *wording, const Finding *finding, Listed listed) {
  const char *message = finding->message;
  if (listed.objector && listed.objector < wording->handle->reading.verdict.release)
    message = findings_format(&wording->words, "%s; only %R accepts this", message,
                              EXCEPT(finding->releases) & SINCE(listed.objector));
  else if (listed.objector)
    message = findings_format(&wording->words, "%s; LLVM %u was the last to accept this", message,
                              releases_newest(EXCEPT(finding->releases)));
  else if (rule_effect(finding->rule) == EFFECT_DEBUG_INFO && listed.severity == IRK_WARNING)
    message = findings_format(&wording->words, "%s; all debug info is dropped", message);
  const char *const replacement = finding->replacement;
  add(wording, diagnostic_at(wording->handle, finding->site, replacement ? finding->replaced_size : 0,
                             listed.severity, message));
  if (replacement && !strcmp(replacement, printable(&wording->handle->answer, str_of(replacement))))
    wording->first->replacement = replacement;
}

static void word_finding(Wording *wording, Listed listed) {
  const Reading *const reading = &wording->handle->reading;
  const Finding *const finding = &reading->findings.list.items[listed.finding];
  if (finding->rule == RULE_RELEASE)
    word_construct(wording, finding, listed);
  else
    word_rule(wording, finding, listed);
  wording->first->rule = rule_name(finding->rule);
  if (finding->note)
    say(wording, finding->note_site, IRK_NOTE, finding->note);
  if (!reading->asked && is_pointer_mismatch(reading, finding))
    hint(wording,
         findings_format(&wording->words, "--llvm=%u and later ignore pointee types, and let this pass",
                         releases_oldest(EXCEPT(WITH_TYPED_POINTERS))));
}

static void answer_question(irk_module *handle, void *context) {
  Question *const question = context;
  const Verdict *const verdict = &handle->reading.verdict;
  Wording wording = {.handle = handle,
                     .words = {.module = &handle->reading.module, .arena = &handle->answer}};
  word_finding(&wording, verdict->listed.items[question->index]);
  if (verdict->unlisted && question->index == verdict->listed.count - 1)
    hint(&wording, findings_format(&wording.words, "the error limit hides %u more", verdict->unlisted));
  question->answer = wording.first;
}

uint32_t irk_module_diagnostic_count(const irk_module *module) {
  return module->out_of_memory ? 0 : inherited_count(module) + module->reading.verdict.listed.count;
}

const irk_diagnostic *irk_module_diagnostic(irk_module *module, uint32_t index) {
  if (index < inherited_count(module))
    return inherited_diagnostic(module, index);
  Question question = {index - inherited_count(module), NULL};
  if (index < irk_module_diagnostic_count(module))
    driver_answer(module, answer_question, &question);
  return question.answer;
}
